import { expect, it } from '@jest/globals';
import { aReview } from '../../test/reviews.js';
import { renderSummary } from '../pull/render-summary.js';
import { renderText } from '../text/render-text.js';

const node = (path, distance, risk, fields = {}) => ({
  ...{ path, distance, risk, reasons: [`Why ${path}.`], flags: 0 },
  ...{ relation: distance === 0 ? 'changed' : 'dependent', ...fields },
});
const chain = (...nodes) => ({
  nodes,
  edges: nodes.slice(1).map(({ path }, at) => ({ from: path, to: nodes[at].path })),
});
const summary = (impact, mermaid = true) => renderSummary(aReview({ impact }), [], 60_000, { mermaid });
const diagramIn = (text) => /```mermaid\n([^]*?)\nclassDef/.exec(text)?.[1].split('\n');

const IMPACT = chain(
  node('a.ts', 0, 'amber'),
  node('b.ts', 1, 'amber'),
  node('c.ts', 2, 'red', { flags: 2 }),
  node('d.ts', 3, 'green'),
);

it('names the files at risk, red first, and counts those left out', () => {
  const impact = { ...IMPACT, omitted: { nodes: 9, atRisk: 5, edges: 0 } };

  expect(renderText(aReview({ impact }), { color: false, width: 80 })).toContain(
    [
      'Impact',
      '  7 other files may be affected.',
      '  - red: c.ts',
      '    Why c.ts. Broke a team rule in 2 past reviews.',
      '  - amber: b.ts',
      '    Why b.ts.',
      '  and 5 more',
    ].join('\n'),
  );
});

it('says nothing of a change that no file imports', () => {
  expect(summary(chain(node('a.ts', 0, 'amber')))).not.toContain('Impact');
});

it('draws the way to the change, where the host can', () => {
  expect(diagramIn(summary(IMPACT))).toEqual([
    'flowchart RL',
    'n0[["a.ts"]]:::amber',
    'n1("b.ts"):::amber',
    'n2("c.ts"):::red',
    'n1 --> n0',
    'n2 --> n1',
  ]);
  expect(summary(IMPACT, false)).toMatch(/^(?![^]*mermaid)[^]*- red: `c\.ts`/);
});

it.each([
  'a"]\nclick n0 href "x',
  '%%{init: {}}%%',
  '<img src=x>#35;',
  '```\n@team',
  '$$x$$',
  'fa:fa-ban',
  'é'.repeat(50),
])('keeps the path %j a plain label', (path) => {
  const lines = diagramIn(summary(chain(node('a.ts', 0, 'amber'), node(path, 1, 'amber'))));

  expect(lines).toHaveLength(4);
  expect(lines[2]).toMatch(/^n1\("[\p{L}\d./_?…-]{1,41}"\):::amber$/u);
});

import { aFinding, aReview } from '../test/reviews.js';
import {
  renderFindingComment,
  renderMarkdown,
  renderSarif,
  renderSlackSummary,
  renderSummary,
  renderText,
} from './index.js';

const RULE = { memoryId: 'f-1', label: 'AGENTS.md:3: Use cents', url: 'https://example.com/AGENTS.md#L3' };
const REMARK = { memoryId: 'm-1', label: 'Say Cents (#7)', url: 'https://example.com/7#c1', by: '@alice' };
const convention = aFinding({
  ...{ id: 'c1', convention: true, severity: 'major', title: 'Name the unit', fix: 'Call it sumCents.' },
  citations: [RULE, REMARK],
});
const fault = aFinding({ severity: 'minor' });
const review = aReview({ findings: [convention, fault] });
const TALLY = '1 finding (0 blocker, 0 major, 1 minor) and 1 convention';
const open = (finding, url?: string) => ({ ...finding, state: 'open', url });

test.each([
  ['text', renderText(review, { color: false, width: 100 }), 'CONVENTION'],
  ['Markdown', renderMarkdown(review), '### Convention:'],
  ['Slack', JSON.stringify(renderSlackSummary(review, { standings: [] })), '*Convention:*'],
  ['SARIF', renderSarif(review), '"ruleId": "precedent/convention",\n          "level": "note"'],
  ['a summary', renderSummary(review, [open(convention), open(fault, RULE.url)], 9000), '- convention:'],
])(
  '%s shows a convention after the faults, with the file and the person that it cites',
  (name, shown, mark) => {
    expect(shown.indexOf(mark)).toBeGreaterThan(shown.indexOf(fault.title));
    for (const part of [RULE.label, RULE.url, 'alice: Say Cents', REMARK.url, convention.fix])
      expect(shown).toContain(part);
    if (name === 'SARIF') return;
    expect(shown).toContain(TALLY);
    expect(shown).not.toContain('@alice');
  },
);

test("a convention's own comment says what it is, and the summary only links to it", () => {
  expect(renderFindingComment(convention, { suggestions: true })).toMatch(/^\*\*Convention: Name the unit/);
  const summary = renderSummary(review, [open(convention, 'https://example.com/c')], 9000);
  expect(summary).toMatch(/^## Precedent: 1 convention\n[^]*\[Name the unit]\(https:\/\/example.com\/c\)/);
  expect(summary).not.toContain(convention.fix);
});

test('in Slack, a fault says as much beside many conventions as it does alone', () => {
  const long = { impact: 'It fails. '.repeat(70), fix: 'Mend it. '.repeat(70) };
  const many = Array.from({ length: 30 }, (_, at) => ({ ...convention, ...long, id: `c${at}` }));
  const [alone, beside] = [[], many].map(
    (others) =>
      renderSlackSummary(aReview({ findings: [aFinding(long), ...others] }), { standings: [] }).blocks[1],
  );
  expect(beside).toEqual(alone);
});

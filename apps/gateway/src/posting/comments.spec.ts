import { digest, NO_REUSE, NO_USAGE } from '@precedent/contracts';
import { markerOf, unmarked } from '../pulls/markers.js';
import { inlineComment, summaryComment } from './comments.js';

const traits = { suggestions: true, mermaid: true, maxCharacters: 32_768 };
const finding = {
  ...{ id: '3f9c2a7be041', path: 'a.md', line: 3, endLine: 4, side: 'new', inDiff: true, ambiguous: false },
  ...{ severity: 'major', category: 'correctness', source: 'model', citations: [], excerpt: [] },
  ...{ title: 'The example is wrong', impact: 'It fails.', fix: 'Mend it.' },
};
const tracked = { ...finding, state: 'open', quoteDigest: '2:0123456789' };

test('a fix that holds a code fence stays one suggestion', () => {
  const { body, startLine, line } = inlineComment(
    { ...finding, suggestion: '```sh\nmake\n```\n' },
    tracked,
    traits,
  );
  expect([startLine, line, body]).toEqual([
    3,
    4,
    expect.stringContaining('\n````suggestion\n```sh\nmake\n```\n````\n'),
  ]);
});

test.each([
  ['the host has none', {}, { suggestions: false }],
  ['its lines were removed', { side: 'old' }, {}],
  ['it holds characters that would not be seen', { suggestion: 'make\u202e' }, {}],
])('there is no one-click suggestion where %s', (_, fields, host) => {
  const { body } = inlineComment({ ...finding, suggestion: 'make', ...fields }, tracked, {
    ...traits,
    ...host,
  });
  expect([body.includes('```suggestion'), body.includes('Replace lines 3-4 with')]).toEqual([false, true]);
});

test("a marker in a finding's own text is not taken for the comment's", () => {
  const { body: other } = inlineComment(finding, { ...tracked, id: 'other' }, traits);
  const { body } = inlineComment({ ...finding, impact: other, suggestion: other }, tracked, traits);
  expect(markerOf(`${body}\r\n`)).toMatchObject({ finding: { id: finding.id } });
  expect(markerOf(unmarked(body))).toBeUndefined();
});

test('the format of a marker stays as it is, since hosts keep them', () => {
  expect(markerOf('Done.\n\n[//]: # (precedent q1ZKyy_KTSxRsjLUUcosVrJSKkotyKlU0lEqyVeyUjJXqgUA)')).toEqual({
    is: 'reply',
    to: '7',
  });
});

test('a summary of any size fits one comment, and keeps its open findings before its units', () => {
  const standings = Array.from({ length: 200 }, (_, n) => ({
    ...tracked,
    id: digest([n], 12),
    impact: 'It fails. '.repeat(40),
  }));
  const lists = {
    problems: [],
    notices: [],
    questions: [],
    findings: [],
    withheld: [],
    precedents: [],
    files: [],
  };
  const review = {
    id: 'r',
    status: 'complete',
    model: 'm',
    depth: 'fast',
    verdict: 'Look.',
    usage: { ...NO_USAGE, reuse: NO_REUSE },
    timingsMs: {},
    impact: { nodes: [], edges: [] },
    ...lists,
  };
  const units = Array.from({ length: 20_000 }, (_, n) => digest([n], 12));

  const body = summaryComment(review, { head: 'abc', units }, standings, traits);
  expect(body.length).toBeLessThanOrEqual(traits.maxCharacters);
  expect(body).toMatch(/^## Precedent: 200 findings[^]*more than a comment can hold/);
  expect(markerOf(body).findings).toHaveLength(200);
});

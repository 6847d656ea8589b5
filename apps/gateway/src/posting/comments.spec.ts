import { digest, NO_REUSE, NO_USAGE } from '@precedent/contracts';
import { markerOf, unmarked } from '../pulls/markers.js';
import { chooseInline, inlineComment, summaryComment } from './comments.js';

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
  const posted = {
    id: '3f9c2a7be041',
    path: 'a.ts',
    line: 3,
    side: 'new',
    severity: 'major',
    category: 'correctness',
    source: 'model',
    title: 'T',
    impact: 'I',
    fix: 'F',
    state: 'open',
    wasRejected: true,
    quoteDigest: 'q',
    unitDigest: 'u',
    symbol: 's',
  };
  for (const [packed, marker] of [
    ['q1ZKyy_KTSxRsjLUUcosVrJSKkotyKlU0lEqyVeyUjJXqgUA', { is: 'reply', to: '7' }],
    [
      'PY7BTsMwEET_5Z1XiFIkxJ4RElfED7jOJrhK7NTeUKqq_47MobeZ0bzRXBlLXYKjOyE1lDHlIeUJuSu9kgaU_fgan8LLwR6fdwhr8G-U8OANYU7Z0L3Q0mAo2c4IzX6sJr-gLOFYKkIMblOpPYqlVouerfWFVrYaO7qUwWYETz53_4WQljVER_n4P_aL8t4ZD94rZbWMcA7t044W3QbU62bCaStub2my1ukTwpaT34Otj1yWQ5lRGrfbHw',
      { is: 'finding', finding: posted },
    ],
    [
      'XVBBSgNBEPxLnRsxRhDn4kWEXEXwIDlMZnt3O-zMJDM92Sxh_y6N4sFjFVXVXXVDn0v0CrchSIVDbTH6soAwsu_gMIJQ-CI87wwWEFoSrXBfaNgTekmdpMGIG8Q02_45PPinA98_bkA4eR3h4O-0gjBJYrgtoUrHcEg8g1D5wkV0gUP0x2xXglcecjEq5FI4aOJqCTW3Eswac8cTCCo6Gf4AQeLJB4XDDvbaFQ5v5lGvJsknTiDMvr7zkYNyB6elMeHcsvKrDFzNff6t-Uc0C1niIU82Eta9Obiq5PTTXPlqus9xefk30bpfvwE',
      {
        is: 'summary',
        head: 'h',
        reviewId: 'r',
        units: ['u'],
        findings: [posted],
        questions: [{ text: 'Why?', units: ['u'] }],
      },
    ],
    ['q1ZKyy_KTSxRsjLUUcosVrJSSs4vSy1SqgUA', { is: 'cover' }],
  ])
    expect(markerOf(`Done.\n\n[//]: # (precedent ${packed})`)).toEqual(marker);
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

test.each([
  ['the best three conventions, after every fault', [], 3, 'f1 f2 c1 c3 c4'],
  ['fewer after earlier pushes', [{ convention: true }, { convention: true }, {}], 3, 'f1 f2 c1'],
  ['no more once the limit was lowered', [{ convention: true }, { convention: true }], 1, 'f1 f2'],
  ['faults alone where the team wants no convention', [], 0, 'f1 f2'],
])('inline go %s', (_, posted, limit, expected) => {
  const fresh = ['f1', 'c1', 'c2', 'c3', 'c4', 'c5', 'f2'].map((id) => ({
    id,
    convention: id.startsWith('c'),
    inDiff: id !== 'c2',
  }));
  expect(chooseInline(fresh, posted, limit).map(({ id }) => id)).toEqual(expected.split(' '));
});

import { describe, expect, it } from '@jest/globals';
import { NO_REUSE, NO_USAGE, personDigest, Review, type Finding } from '@precedent/contracts';
import { erasedKnown, erasedReview } from './erased-records.js';
import { Provenance } from './provenance.js';
import { withoutName } from './without-name.js';

const SAID = 'Totals feed the Zanzibar ledger';
const RULE = { id: 'l-1', within: ['shop'], except: [], passages: [SAID] };
const CITED = { memoryId: RULE.id, label: 'The title that it had then' };
const SHOWN = { precedents: [{ ...CITED, kind: 'rule', paths: [] }] };
const ON_PULL = { pull: { ref: { host: 'github', owner: 'shop', name: 'api', number: 1 }, head: 'a' } };

function finding(title: string, fields: Partial<Finding> = {}): Finding {
  return {
    ...{ id: 'f', path: 'a.ts', line: 1, endLine: 1, side: 'new', inDiff: true, severity: 'major' },
    ...{ category: 'correctness', title, impact: '', fix: '', ambiguous: false, source: 'model' },
    ...{ citations: [], excerpt: [], ...fields },
  };
}

/** The reviews, one a day, after the rule is forgotten. They hold nothing that the first release did not store. */
function forget(...reviews: object[]): { after: Review[]; provenance: Provenance } {
  const stored = reviews.map((fields, day) =>
    Review.parse({
      ...{ id: `r${day}`, scope: 'shop', title: '', createdAt: `2026-03-0${day + 1}T09:00:00Z` },
      ...{ status: 'complete', model: null, depth: 'fast', verdict: '', problems: [], notices: [] },
      ...{ questions: [], findings: [], withheld: [], precedents: [], files: [], timingsMs: {} },
      ...{ impact: { nodes: [], edges: [] }, usage: { ...NO_USAGE, reuse: NO_REUSE }, ...fields },
    }),
  );
  const provenance = new Provenance([RULE]);
  for (const review of stored) provenance.readReview(review);
  return { after: stored.map((review) => erasedReview(review, provenance)), provenance };
}

describe("a finding's words", () => {
  const citing = { findings: [finding('A paraphrase', { citations: [CITED] })] };
  const twin = {
    precedents: [...SHOWN.precedents, { memoryId: 'l-2', label: CITED.label, kind: 'rule', paths: [] }],
  };

  it.each<[string, object[], boolean]>([
    ['cite the memory', [citing], true],
    ['cite it in a scope that it never reached', [{ ...citing, scope: 'other' }], false],
    ['repeat it, and its model was shown it', [{ ...SHOWN, findings: [finding(`${SAID}!`)] }], true],
    ['repeat its earlier title', [{ ...SHOWN, findings: [finding(CITED.label)] }], true],
    ['repeat a title that another memory has too', [{ ...twin, findings: [finding(CITED.label)] }], false],
    ['spell the same, with the memory not shown', [{ findings: [finding(SAID)] }], false],
    [
      "spell the same, and are another rule's check",
      [{ ...SHOWN, findings: [finding(SAID, { source: 'check' })] }],
      false,
    ],
    ['are its own, though it cited the memory before', [citing, { findings: [finding('Its own')] }], false],
    [
      'follow a citing push of a pull request',
      [
        { ...citing, ...ON_PULL },
        { ...ON_PULL, findings: [finding('Again')] },
      ],
      true,
    ],
  ])('that %s', (_, reviews, isErased) => {
    expect(forget(...reviews).after.at(-1)?.findings[0]?.title === '[forgotten]').toBe(isErased);
  });

  it('go from copies that cite nothing, unless a review shows them to be its own', () => {
    const withheld = ['Its own', 'An earlier wording'].map((title) => ({
      title,
      reason: 'No.',
      findingId: 'f',
      path: 'a.ts',
      line: 1,
    }));
    const { after, provenance } = forget({ findings: [finding('Its own')] }, citing, { withheld });
    expect(after[2]?.withheld.map(({ title }) => title)).toEqual(['Its own', '[forgotten]']);
    expect(erasedKnown('shop', finding('A paraphrase'), provenance).title).toBe('[forgotten]');
  });
});

it('erases the notices and questions that quote the memory, and no others', () => {
  const notices = ['The check of l-1 ("Zanzibar") timed out.', 'The check of l-2 ("Zanzibar") timed out.'];
  expect(forget({ ...SHOWN, notices, questions: [`${SAID}, right?`, 'Why?'] }).after).toMatchObject([
    { notices: ['The check of l-1: [forgotten]', notices[1]], questions: ['[forgotten]', 'Why?'] },
  ]);
});

it('erases who is cited, with their name or with the memory', () => {
  const citations = [{ ...CITED, by: 'Ana' }];
  expect(withoutName(citations, personDigest('ana'))).toEqual([CITED]);
  expect(withoutName(citations, personDigest('bo'))).toEqual(citations);
  expect(forget({ findings: [finding('It', { citations })] }).after[0]?.findings[0]?.citations).toEqual([
    { memoryId: RULE.id, label: '[forgotten]' },
  ]);
});

import { Review, rewriteTexts, type EraseTraces, type InputOf } from '@precedent/contracts';

export type Erasure = InputOf<typeof EraseTraces>;

const FORGOTTEN = '[forgotten]';
/** The fields in which a model or a verdict may have repeated a memory. Code is the repository's own. */
const PROSE: ReadonlySet<string> = new Set([
  'title',
  'impact',
  'fix',
  'suggestion',
  'reason',
  'label',
  'questions',
]);

export function covers({ within }: Erasure, scope: string): boolean {
  return within === undefined || (within.endsWith('/') ? scope.startsWith(within) : scope === within);
}

/** Gives `value` itself when it holds nothing to erase. */
export function withoutTraces<T>(schema: { parse(value: unknown): T }, value: T, erasure: Erasure): T {
  const { phrases, person } = erasure;
  const signature = person && new RegExp(`(?<=^Rejected) by @?${RegExp.escape(person)}(?= on )`, 'i');
  const erased = rewriteTexts(value, (text, field) => {
    if (field === 'author') return text.toLowerCase() === person ? undefined : text;
    if (!PROSE.has(field)) return text;
    const unsigned = signature ? text.replace(signature, '') : text;
    return phrases.reduce((rest, phrase) => rest.replaceAll(phrase.replace(/\.$/, ''), FORGOTTEN), unsigned);
  });
  return JSON.stringify(erased) === JSON.stringify(value) ? value : schema.parse(erased);
}

/** A review keeps the fact that it cited a memory, and loses what the memory said. */
export function erasedReview(review: Review, erasure: Erasure): Review {
  if (!covers(erasure, review.scope)) return review;
  const isGone = ({ memoryId = '' }): boolean => erasure.memoryIds.includes(memoryId);
  const blank = <C extends { memoryId: string }>(citation: C): C =>
    isGone(citation) ? { ...citation, label: FORGOTTEN, url: undefined } : citation;
  const cited = [
    ...review.precedents,
    ...review.withheld,
    ...review.findings.flatMap(({ citations }) => citations),
  ];
  const uncited = cited.some(isGone)
    ? {
        ...review,
        findings: review.findings.map((finding) => ({ ...finding, citations: finding.citations.map(blank) })),
        withheld: review.withheld.map((one) => (isGone(one) ? { ...one, reason: FORGOTTEN } : one)),
        precedents: review.precedents.map(blank),
      }
    : review;
  return withoutTraces(Review, uncited, erasure);
}

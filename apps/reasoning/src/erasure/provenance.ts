import {
  asPassages,
  isErased,
  reaches,
  type ErasedFinding,
  type ErasedMemory,
  type Finding,
  type FindingWords,
  type Review,
  type Scope,
} from '@precedent/contracts';
import type { RaisedFinding } from '../identity/findings.store.js';

/** Words of a finding that are stored apart from its citations. Those that a pull request carries may be cut short. */
export type Copy = Pick<FindingWords, 'title'> & Partial<FindingWords>;

type Worded = FindingWords & Pick<Finding, 'id' | 'source' | 'suggestion'>;

/** What a review knew, as far as it bears on the erased memories. */
interface ReviewFacts {
  /** The passages of the erased memories that it lists, as it does every memory that its model repeated. */
  readonly shown: readonly string[];
  /** Empty for a review that was pruned. */
  readonly at: string;
  readonly isOnPull: boolean;
}

const PRUNED: ReviewFacts = { shown: [], at: '', isOnPull: false };

/** One wording of a finding, in one review. */
interface Wording extends Omit<ReviewFacts, 'shown'> {
  readonly words: FindingWords;
  readonly isFromMemory: boolean;
}

/**
 * Tells which stored words came from the erased memories. A finding did if it cites one, or if its model was shown
 * one and repeated it. Other records copy a finding under its id, and are traced through that.
 * It must read every review, and then every raised finding, before it is asked.
 */
export class Provenance {
  private readonly occasions = new Map<string, ReviewFacts>();
  private readonly wordings = new Map<string, Wording[]>();
  /** The ids of the findings that ever took words from the memories. */
  private readonly derived = new Set<string>();
  private readonly byScope = new Map<Scope, ErasedMemory[]>();

  constructor(private readonly memories: readonly ErasedMemory[]) {}

  readReview(review: Review): void {
    const { id, scope, createdAt, pull, findings } = review;
    if (this.erasedIn(scope).length === 0) return;
    this.occasions.set(id, { shown: this.shownIn(review), at: createdAt, isOnPull: pull !== undefined });
    for (const finding of findings) this.read(scope, id, finding, idsOf(finding));
  }

  readRaised({ scope, reviewId, finding, citedBefore }: RaisedFinding): void {
    if (this.erasedIn(scope).length === 0) return;
    this.read(scope, reviewId, finding, finding.citedMemoryIds);
    if (this.cites(scope, citedBefore)) this.derived.add(finding.id);
  }

  erasedIn(scope: Scope): readonly ErasedMemory[] {
    const known = this.byScope.get(scope) ?? this.memories.filter((memory) => reaches(memory, scope));
    this.byScope.set(scope, known);
    return known;
  }

  cites(scope: Scope, memoryIds: readonly string[] = []): boolean {
    return this.erasedIn(scope).some(({ id }) => memoryIds.includes(id));
  }

  /** Whether a model's text repeats an erased memory that it was shown in that review. */
  repeats(reviewId: string, text: string): boolean {
    return this.occasions.get(reviewId)?.shown.some((passage) => text.includes(passage)) ?? false;
  }

  /** Whether these words of a finding cite or repeat an erased memory. */
  isSourceOf(scope: Scope, reviewId: string, finding: Worded, citedIds: readonly string[]): boolean {
    const { source, title, impact, fix, suggestion } = finding;
    if (this.cites(scope, citedIds)) return true;
    return source === 'model' && this.repeats(reviewId, [title, impact, fix, suggestion].join('\n'));
  }

  isDerived(findingId: string): boolean {
    return this.derived.has(findingId);
  }

  /** A copy of a derived finding is from the memory, unless some review shows that the words were the finding's own. */
  isCopied(findingId: string, copy: Copy): boolean {
    return (
      this.isDerived(findingId) &&
      !this.ownWordings(findingId, isLaterPush).some((own) => isCopyOf(copy, own))
    );
  }

  /** A verdict is shown to later reviews, so their repeating its words does not prove that the words are the finding's own. */
  erasedFindings(): ErasedFinding[] {
    const follows = (later: Wording, earlier: Wording): boolean =>
      isLaterPush(later, earlier) || isCopyOf(later.words, earlier.words);
    return [...this.derived].map((id) => ({ id, ownWordings: this.ownWordings(id, follows) }));
  }

  private read(scope: Scope, reviewId: string, finding: Worded, citedIds: readonly string[]): void {
    const { id, title, impact, fix } = finding;
    const { shown, at, isOnPull } = this.occasions.get(reviewId) ?? PRUNED;
    // One that repeated the memory without citing it has nothing left to show for that on a retry.
    const wasRepeat = isErased(finding) && shown.length > 0;
    const isFromMemory = wasRepeat || this.isSourceOf(scope, reviewId, finding, citedIds);
    if (isFromMemory) this.derived.add(id);
    const wording = { words: { title, impact, fix }, isFromMemory, at, isOnPull };
    this.wordings.set(id, [...(this.wordings.get(id) ?? []), wording]);
  }

  /** The wordings that took nothing from the memories, except any that `follows` an earlier one which did. */
  private ownWordings(
    findingId: string,
    follows: (later: Wording, earlier: Wording) => boolean,
  ): FindingWords[] {
    const wordings = this.wordings.get(findingId) ?? [];
    const derived = wordings.filter(({ isFromMemory }) => isFromMemory);
    const own = wordings.filter(
      (one) => !one.isFromMemory && !derived.some((earlier) => earlier.at < one.at && follows(one, earlier)),
    );
    return [...new Map(own.map(({ words }) => [JSON.stringify(words), words])).values()];
  }

  /** A label is the memory's title as it was then. Words that another memory of the review has too prove nothing. */
  private shownIn({ scope, precedents, findings, impact }: Review): string[] {
    const listed = [...precedents, ...findings.flatMap(({ citations }) => citations)];
    const others = listed.filter(({ memoryId }) => !this.cites(scope, [memoryId]));
    const reasons = impact.nodes.flatMap((node) => node.reasons).join('\n');
    return this.erasedIn(scope)
      .flatMap(({ id, passages, keeps }) => {
        const labels = listed.filter(({ memoryId }) => memoryId === id).map(({ label }) => label);
        if (labels.length === 0 && !reasons.includes(id)) return [];
        return [...passages, ...(keeps === 'title' ? [] : asPassages(labels))];
      })
      .filter((passage) => !others.some(({ label }) => label.includes(passage)));
  }
}

/** On a later push the model is shown what it said before, so its words may come from the memory without citing it. */
function isLaterPush(later: Wording, earlier: Wording): boolean {
  return later.isOnPull && earlier.isOnPull;
}

export function idsOf({ citations }: Finding): string[] {
  return citations.map(({ memoryId }) => memoryId);
}

export function isCopyOf({ title, impact = '', fix = '' }: Copy, words: FindingWords): boolean {
  const begins = (whole: string, start: string): boolean => whole.startsWith(start.replace(/…$/, ''));
  return title === words.title && begins(words.impact, impact) && begins(words.fix, fix);
}

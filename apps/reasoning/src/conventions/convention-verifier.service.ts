import { Injectable } from '@nestjs/common';
import { digest, type Memory } from '@precedent/contracts';
import type { PassResult } from '../cache/pass-result.js';
import type { Candidate } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import type { ModelSession } from '../model/session.js';
import type { ReviewContext } from '../read/review-context.js';
import { weighQuestion, type Answer } from './question.js';
import { WeighingStore, type Weighing } from './weighings.store.js';

export interface Verified extends PassResult {
  /** The conventions that ask for what the change now does. On a pull request, they count as fixed. */
  readonly done: readonly Candidate[];
}

/**
 * Holds conventions to the whole change, and ranks them. It runs after the cache, since a test that one file lacks
 * may come in another file, or with a later push.
 */
@Injectable()
export class ConventionVerifier {
  constructor(private readonly store: WeighingStore) {}

  async verify(context: ReviewContext, session: ModelSession, found: PassResult): Promise<Verified> {
    const drafted = found.candidates.filter(({ convention }) => convention);
    if (drafted.length === 0) return { ...found, done: [] };

    // The cache returns findings in another order than the model, and the question must not depend on that.
    const listed = drafted.toSorted((a, b) => placeOf(a).localeCompare(placeOf(b), 'en'));
    const asDrafted = drafted.map((candidate) => listed.indexOf(candidate));
    const sawAll = context.depth === 'fast' && found.results.length === 1 && found.reused.size === 0;
    const { ranked, done } = await this.weigh(context, session, listed, asDrafted, sawAll);

    for (const [place, convention] of listed.entries())
      if (!ranked.includes(place)) context.notes.droppedConvention('refuted', convention);
    const faults = found.candidates.filter(({ convention }) => !convention);
    const at = (place: number): Candidate | [] => listed[place] ?? [];
    return { ...found, candidates: [...faults, ...ranked.flatMap(at)], done: done.flatMap(at) };
  }

  /** A call that has just seen the whole change has done the weighing itself. */
  private async weigh(
    context: ReviewContext,
    session: ModelSession,
    listed: readonly Candidate[],
    asDrafted: number[],
    sawAll: boolean,
  ): Promise<Omit<Weighing, 'question'>> {
    const { request, notes, depth } = context;
    const { id, bundleTokens } = session.settings;
    const question = weighQuestion(context, listed, await citedBy(listed, context), bundleTokens);
    const list = digest([request.scope, listed.map(placeOf)]);
    const asked = digest([id, depth, question.system, question.text]);
    const known = request.useCache && !sawAll ? await this.store.get(list, asked) : undefined;
    if (known) return known;

    try {
      const answer = sawAll
        ? { refuted: [], ranking: [] }
        : await notes.stage('model', 'Weighing the conventions', () => converse(session, question));
      const weighing = weighingOf(answer, asDrafted);
      await this.store.put(list, { ...weighing, question: asked });
      return weighing;
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      notes.problem(`The conventions were not checked against the whole change. ${error.message}`);
      return { ranked: asDrafted, done: [] };
    }
  }
}

/** What the model does not rank comes last, in the order in which it was drafted. */
export function weighingOf({ refuted, ranking }: Answer, asDrafted: number[]): Omit<Weighing, 'question'> {
  const named = (label: string): number[] => asDrafted.filter((at) => `F${at + 1}` === label.toUpperCase());
  const reasoned = refuted.filter(({ reason }) => reason.trim());
  const dropped = reasoned.flatMap(({ finding }) => named(finding));
  return {
    ranked: [...new Set([...ranking.flatMap(named), ...asDrafted])].filter((at) => !dropped.includes(at)),
    done: reasoned.filter(({ because }) => because === 'done').flatMap(({ finding }) => named(finding)),
  };
}

function placeOf({ path, line, title }: Candidate): string {
  return `${path}:${line} ${title}`;
}

async function citedBy(
  conventions: readonly Candidate[],
  { rulebook, recalled, memory }: ReviewContext,
): Promise<Memory[]> {
  const known = [...rulebook.rules, ...[...recalled.byPath.values()].flat()];
  const ids = new Set(conventions.flatMap(({ citations }) => citations.map(({ memoryId }) => memoryId)));
  const cited = await Promise.all(
    [...ids].map(async (id) => known.find((one) => one.id === id) ?? memory?.find(id)),
  );
  return cited.filter((one) => one !== undefined);
}

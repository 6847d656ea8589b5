import { Injectable } from '@nestjs/common';
import { digest, type Memory } from '@precedent/contracts';
import { joinPasses, type PassResult } from '../cache/pass-result.js';
import type { Candidate } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import type { ModelSession } from '../model/session.js';
import type { ReviewContext } from '../read/review-context.js';
import { weighQuestion } from './question.js';
import { NO_ANSWER, standing, weighingOf, type Weighing } from './weighing.js';
import { WeighingStore } from './weighings.store.js';

export interface Verified extends PassResult {
  /** The conventions that ask for what the change now does. On a pull request, they count as fixed. */
  readonly done: readonly Candidate[];
}

/**
 * Holds conventions to the whole change, ranks them, and merges what two passes both found. It runs after the cache,
 * since a test that one file lacks may come in another file, or with a later push.
 */
@Injectable()
export class ConventionVerifier {
  constructor(private readonly store: WeighingStore) {}

  async verify(
    context: ReviewContext,
    session: ModelSession,
    passes: readonly PassResult[],
  ): Promise<Verified> {
    const { notes, depth } = context;
    const found = joinPasses(passes);
    const drafted = found.candidates.filter(({ convention }) => convention);
    if (drafted.length === 0 && !mayRepeat(passes)) return { ...found, done: [] };

    // The cache returns findings in another order than the model, and the question must not depend on that.
    const listed = found.candidates.toSorted(
      (a, b) => Number(b.convention) - Number(a.convention) || placeOf(a).localeCompare(placeOf(b), 'en'),
    );
    const asDrafted = drafted.map((candidate) => listed.indexOf(candidate));
    const sawAll = depth === 'fast' && found.results.length === 1 && found.reused.size === 0;
    const weighing = await this.weigh(context, session, listed, asDrafted, sawAll);

    const refuted = listed.filter(({ convention }, place) => convention && !weighing.ranked.includes(place));
    for (const convention of refuted) notes.droppedConvention('refuted', convention);
    const candidates = standing(listed, weighing);
    notes.dropped('duplicate', listed.length - refuted.length - candidates.length);
    return { ...found, candidates, done: weighing.done.flatMap((place) => listed[place] ?? []) };
  }

  /** A call that has just seen the whole change has done the weighing itself. */
  private async weigh(
    context: ReviewContext,
    session: ModelSession,
    listed: readonly Candidate[],
    asDrafted: number[],
    sawAll: boolean,
  ): Promise<Weighing> {
    const { request, notes, depth } = context;
    const { id, bundleTokens } = session.settings;
    const question = weighQuestion(context, listed, await citedBy(listed, context), bundleTokens);
    const list = digest([request.scope, listed.map(placeOf)]);
    const asked = digest([id, depth, question.system, question.text]);
    const known = request.useCache && !sawAll ? await this.store.get(list, asked) : undefined;
    if (known) return known;

    try {
      const answer = sawAll
        ? NO_ANSWER
        : await notes.stage('model', 'Weighing the conventions', () => converse(session, question));
      const weighing = weighingOf(answer, asDrafted);
      await this.store.put(list, asked, weighing);
      return weighing;
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      notes.problem(`The conventions were not checked against the whole change. ${error.message}`);
      return weighingOf(NO_ANSWER, asDrafted);
    }
  }
}

/** Whether two passes have findings on one file. Those that are word for word the same merge with no model. */
function mayRepeat(passes: readonly PassResult[]): boolean {
  return passes.some(({ candidates }, at) => {
    const later = passes.slice(at + 1).flatMap((pass) => pass.candidates);
    const own = new Set(candidates.map(placeOf));
    return later.some(
      (other) => !own.has(placeOf(other)) && candidates.some(({ path }) => path === other.path),
    );
  });
}

function placeOf({ path, line, title }: Candidate): string {
  return `${path}:${line} ${title}`;
}

async function citedBy(
  findings: readonly Candidate[],
  { rulebook, recalled, memory }: ReviewContext,
): Promise<Memory[]> {
  const known = [...rulebook.rules, ...[...recalled.byPath.values()].flat()];
  const ids = new Set(findings.flatMap(({ citations }) => citations.map(({ memoryId }) => memoryId)));
  const cited = await Promise.all(
    [...ids].map(async (id) => known.find((one) => one.id === id) ?? memory?.find(id)),
  );
  return cited.filter((one) => one !== undefined);
}

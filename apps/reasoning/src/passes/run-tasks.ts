import pLimit from 'p-limit';
import { pathsOf, splitBundle, type Bundle } from '../bundles/bundle.js';
import { tokensIn } from '../bundles/passages.js';
import type { Candidate } from '../grounding/candidate.js';
import { ModelFailure, type Excess } from '../model/failure.js';
import { IN_DOUBT, type Shortfall } from '../notes/coverage.js';
import {
  afresh,
  inspectBundle,
  SetAside,
  type Assignment,
  type BundleResult,
  type Inspection,
} from './find.js';

export interface Inspected {
  readonly candidates: readonly Candidate[];
  readonly questions: readonly string[];
  /** By path: why the model did not read a file or some part of it, or why its reading is in doubt. */
  readonly shortfalls: ReadonlyMap<string, Shortfall>;
  /** Of the bundles that were read. */
  readonly results: readonly BundleResult[];
}

/**
 * How small a part of one file may get. An answer that is cut off has been paid for in full, so it gets few tries.
 * A refusal is about what the file does, which its parts would do too.
 */
const LEAST_TOKENS: Record<Excess, number> = {
  'long-prompt': 500,
  'long-answer': 4000,
  'refused-content': Infinity,
};

/** Over half, since the room for definitions is also charged for the fence around each file. */
const RELATED_KEPT = 0.6;

/**
 * Runs the bundles side by side, starting them in order. One that is too much for the model is read again in
 * parts, and one that fails costs only its own files.
 */
export async function inspectChange(
  inspection: Inspection,
  assignments: readonly Assignment[],
): Promise<Inspected> {
  if (assignments.length === 0) return joined([]);
  const { session, journal } = inspection;
  const inTurn = pLimit(session.settings.concurrency);
  let [finished, total] = [0, assignments.length];

  const inspect = async (assignment: Assignment): Promise<Inspected> => {
    try {
      const result = await inTurn(() => inspectBundle(inspection, assignment));
      if (total > 1) journal.progress('model', `${++finished} of ${total} parts done`);
      return {
        ...result,
        shortfalls: new Map(result.doubted.map((path) => [path, IN_DOUBT])),
        results: [result],
      };
    } catch (error) {
      total--;
      if (error instanceof SetAside) return joined([]);
      if (!(error instanceof ModelFailure)) throw error;
      const { excess } = error.details;
      if (excess && assignment.isTentative) return joined([]);
      const parts = excess ? smaller(inspection, assignment, excess) : [];
      if (parts.length === 0) return failed(assignment.bundle, error.message);
      total += parts.length;
      const again = joined(await Promise.all(parts.map(inspect)));
      // Otherwise the review's problems give the cause.
      if (again.shortfalls.size === 0 && excess !== 'refused-content')
        journal.notice(`Some code was read again in smaller parts. ${error.message}`);
      return again;
    }
  };
  return journal.stage('model', `Asking ${session.settings.id}`, async () =>
    joined(await Promise.all(assignments.map(inspect))),
  );
}

/** None where the assignment is as small as it gets. */
function smaller(inspection: Inspection, { bundle, related }: Assignment, excess: Excess): Assignment[] {
  const relatedTokens = tokensIn([...related.values()].flat());
  const parts = splitBundle(bundle, LEAST_TOKENS[excess]);
  if (excess !== 'long-prompt') return parts.map((part) => afresh(inspection, part));
  // The definitions that are shown beside the edits shrink too, and may be all that is left to shrink.
  return (parts.length === 0 && relatedTokens > 0 ? [bundle] : parts).map((part) =>
    afresh(inspection, part, tokensIn(part.flatMap(({ rows }) => rows)) + relatedTokens * RELATED_KEPT),
  );
}

function failed(bundle: Bundle, reason: string): Inspected {
  const shortfall: Shortfall = { status: 'failed', reason };
  return { ...joined([]), shortfalls: new Map(pathsOf(bundle).map((path) => [path, shortfall])) };
}

export function joined(all: readonly Inspected[]): Inspected {
  const shortfalls = new Map<string, Shortfall>();
  for (const [path, shortfall] of all.flatMap((one) => [...one.shortfalls])) {
    if (shortfalls.get(path)?.status !== 'failed') shortfalls.set(path, shortfall);
  }
  return {
    candidates: all.flatMap(({ candidates }) => candidates),
    questions: [...new Set(all.flatMap(({ questions }) => questions))],
    shortfalls,
    results: all.flatMap(({ results }) => results),
  };
}

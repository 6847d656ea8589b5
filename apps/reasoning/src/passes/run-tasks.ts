import pLimit from 'p-limit';
import { pathsOf, splitBundle, type Bundle } from '../bundles/bundle.js';
import { tokensIn } from '../bundles/passages.js';
import type { Candidate } from '../grounding/candidate.js';
import { ModelFailure, type Excess } from '../model/failure.js';
import { IN_DOUBT, type Shortfall } from '../notes/coverage.js';
import type { PassContext } from './passes.js';
import { taskFor, UnusableAnswer, type BundleResult, type Task } from './task.js';

/** Finds, grounds and verifies for one bundle. */
export type ReviewBundle = (task: Task) => Promise<BundleResult>;

export interface TaskResults {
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
export async function runTasks(
  context: PassContext,
  tasks: readonly Task[],
  review: ReviewBundle,
): Promise<TaskResults> {
  if (tasks.length === 0) return joined([]);
  const { session, notes } = context;
  const inTurn = pLimit(session.settings.concurrency);
  let [finished, total] = [0, tasks.length];

  const run = async (task: Task): Promise<TaskResults> => {
    try {
      const result = await inTurn(() => review(task));
      if (total > 1) notes.progress('model', `${++finished} of ${total} parts done`);
      return {
        ...result,
        shortfalls: new Map(result.doubted.map((path) => [path, IN_DOUBT])),
        results: [result],
      };
    } catch (error) {
      total--;
      if (error instanceof UnusableAnswer) return joined([]);
      if (!(error instanceof ModelFailure)) throw error;
      const { excess } = error.details;
      if (excess && task.isTentative) return joined([]);
      const parts = excess ? smaller(context, task, excess) : [];
      if (parts.length === 0) return failed(task.bundle, error.message);
      total += parts.length;
      const again = joined(await Promise.all(parts.map(run)));
      // Otherwise the review's problems give the cause.
      if (again.shortfalls.size === 0 && excess !== 'refused-content')
        notes.notice(`Some code was read again in smaller parts. ${error.message}`);
      return again;
    }
  };
  return notes.stage('model', `Asking ${session.settings.id}`, async () =>
    joined(await Promise.all(tasks.map(run))),
  );
}

/** None where the task is as small as it gets. */
function smaller(context: PassContext, { bundle, related }: Task, excess: Excess): Task[] {
  const relatedTokens = tokensIn([...related.values()].flat());
  const parts = splitBundle(bundle, LEAST_TOKENS[excess]);
  if (excess !== 'long-prompt') return parts.map((part) => taskFor(context, part));
  // The definitions that are shown beside the edits shrink too, and may be all that is left to shrink.
  return (parts.length === 0 && relatedTokens > 0 ? [bundle] : parts).map((part) =>
    taskFor(context, part, tokensIn(part.flatMap(({ rows }) => rows)) + relatedTokens * RELATED_KEPT),
  );
}

function failed(bundle: Bundle, reason: string): TaskResults {
  const shortfall: Shortfall = { status: 'failed', reason };
  return { ...joined([]), shortfalls: new Map(pathsOf(bundle).map((path) => [path, shortfall])) };
}

export function joined(all: readonly TaskResults[]): TaskResults {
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

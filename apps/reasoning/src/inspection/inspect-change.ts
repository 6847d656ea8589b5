import pLimit from 'p-limit';
import { pathsOf } from '../bundles/bundle.js';
import type { Candidate } from '../grounding/candidate.js';
import { ModelFailure } from '../model/failure.js';
import { IN_DOUBT, type Shortfall } from '../review/coverage.js';
import {
  inspectBundle,
  SetAside,
  type Assignment,
  type BundleResult,
  type Inspection,
} from './inspect-bundle.js';

export interface Inspected {
  readonly candidates: readonly Candidate[];
  readonly questions: readonly string[];
  /** By path: why the model did not read a file or some part of it, or why its reading is in doubt. */
  readonly shortfalls: ReadonlyMap<string, Shortfall>;
  /** Of the bundles that were read. */
  readonly results: readonly BundleResult[];
}

/** Runs the bundles side by side, starting them in order. One that fails costs only its own files. */
export async function inspectChange(
  inspection: Inspection,
  assignments: readonly Assignment[],
): Promise<Inspected> {
  if (assignments.length === 0) return joined([]);
  const { session, journal } = inspection;
  let finished = 0;

  const inspect = async (assignment: Assignment): Promise<Inspected> => {
    try {
      const result = await inspectBundle(inspection, assignment);
      return {
        ...result,
        shortfalls: new Map(result.doubted.map((path) => [path, IN_DOUBT])),
        results: [result],
      };
    } catch (error) {
      if (error instanceof SetAside) return joined([]);
      if (!(error instanceof ModelFailure)) throw error;
      const failed: Shortfall = { status: 'failed', reason: error.message };
      return { ...joined([]), shortfalls: new Map(pathsOf(assignment.bundle).map((path) => [path, failed])) };
    } finally {
      if (assignments.length > 1)
        journal.progress('model', `${++finished} of ${assignments.length} parts done`);
    }
  };
  return journal.stage('model', `Asking ${session.settings.id}`, async () =>
    joined(await pLimit(session.settings.concurrency).map(assignments, inspect)),
  );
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

import pLimit from 'p-limit';
import { pathsOf, type Bundle } from '../bundles/bundle.js';
import type { Candidate } from '../grounding/candidate.js';
import { ModelFailure } from '../model/failure.js';
import { IN_DOUBT, type Shortfall } from '../review/coverage.js';
import { inspectBundle, type Inspection } from './inspect-bundle.js';

export interface Inspected {
  readonly candidates: readonly Candidate[];
  readonly questions: readonly string[];
  /** By path: why the model did not read a file or some part of it, or why its reading is in doubt. */
  readonly shortfalls: ReadonlyMap<string, Shortfall>;
  readonly bundlesRead: number;
}

export const NOT_INSPECTED: Inspected = {
  candidates: [],
  questions: [],
  shortfalls: new Map(),
  bundlesRead: 0,
};

/** Runs the bundles side by side, starting them in order. One that fails costs only its own files. */
export async function inspectChange(inspection: Inspection, bundles: readonly Bundle[]): Promise<Inspected> {
  const { session, journal } = inspection;
  const shortfalls = new Map<string, Shortfall>();
  let finished = 0;

  const results = await pLimit(session.settings.concurrency).map(bundles, async (bundle) => {
    try {
      return [await inspectBundle(inspection, bundle)];
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      for (const path of pathsOf(bundle)) shortfalls.set(path, { status: 'failed', reason: error.message });
      return [];
    } finally {
      if (bundles.length > 1) journal.progress('model', `${++finished} of ${bundles.length} parts done`);
    }
  });

  const read = results.flat();
  for (const path of read.flatMap((result) => result.doubted)) {
    if (!shortfalls.has(path)) shortfalls.set(path, IN_DOUBT);
  }
  return {
    candidates: read.flatMap((result) => result.candidates),
    questions: [...new Set(read.flatMap((result) => result.questions))],
    shortfalls,
    bundlesRead: read.length,
  };
}

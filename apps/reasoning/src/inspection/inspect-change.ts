import pLimit from 'p-limit';
import { pathsOf, type Bundle } from '../bundles/bundle.js';
import type { Candidate } from '../grounding/candidate.js';
import { ModelFailure } from '../model/failure.js';
import { inspectBundle, type Inspection } from './inspect-bundle.js';

export interface Inspected {
  readonly candidates: readonly Candidate[];
  readonly questions: readonly string[];
  /** Why the model did not read a file, or some part of it, by path. */
  readonly unread: ReadonlyMap<string, string>;
  readonly bundlesRead: number;
}

export const NOT_INSPECTED: Inspected = { candidates: [], questions: [], unread: new Map(), bundlesRead: 0 };

/** Runs the bundles side by side, starting them in order. One that fails costs only its own files. */
export async function inspectChange(inspection: Inspection, bundles: readonly Bundle[]): Promise<Inspected> {
  const { session, journal } = inspection;
  const unread = new Map<string, string>();
  let finished = 0;

  const results = await pLimit(session.settings.concurrency).map(bundles, async (bundle) => {
    try {
      return [await inspectBundle(inspection, bundle)];
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      for (const path of pathsOf(bundle)) unread.set(path, error.message);
      return [];
    } finally {
      if (bundles.length > 1) journal.progress('model', `${++finished} of ${bundles.length} parts done`);
    }
  });

  const read = results.flat();
  return {
    candidates: read.flatMap((result) => result.candidates),
    questions: [...new Set(read.flatMap((result) => result.questions))],
    unread,
    bundlesRead: read.length,
  };
}

import type { Bus } from '@precedent/bus';
import {
  hasCode,
  ListPulls,
  PATIENTLY,
  PrecedentError,
  ReadFinishedThreads,
  ReadRemarks,
  ThreadRow,
  type ListedPull,
  type RepositoryRef,
} from '@precedent/contracts';
import { z } from 'zod';
import type { LearningOptions } from './options.js';
import { isAfter, MOST_LATER, PullSplit, splitPulls } from './pull-split.js';
import type { Run } from './run.js';

const DEFAULT_PAST = 200;

const Reading = PullSplit.extend({
  /** The options that chose the pull requests. */
  asked: z.string(),
  /** By the number of the pull request. */
  threads: z.record(z.string(), z.array(ThreadRow)),
  remarks: z.record(z.string(), ReadRemarks.output),
});
export type Reading = z.infer<typeof Reading>;

/** What people said on the host. It is kept with the run, so that a resumed run has the same date and spends no quota. */
export async function readHost(
  bus: Bus,
  { context, folder, judge }: Run,
  { repository, scope }: { repository: RepositoryRef; scope: string },
  { until, past = DEFAULT_PAST }: LearningOptions,
): Promise<Reading> {
  const [id, asked] = [`${scope} host`, JSON.stringify({ until, past })];
  const saved = await folder.load(id, Reading);
  const reading: Reading =
    saved?.asked === asked
      ? saved
      : { ...(await listPulls(bus, repository, past, until)), asked, threads: {}, remarks: {} };
  const { earlier, later, threads, remarks } = reading;
  const pulls = [...earlier, ...later];
  try {
    for (const [at, pull] of pulls.entries()) {
      const { number } = pull;
      if (number in threads || number in remarks) continue;
      context.terminal.progress(`Read ${at} of ${pulls.length} pull requests`);
      const from = { ref: { ...repository, number }, pull };
      try {
        if (later.includes(pull)) remarks[number] = await bus.request(ReadRemarks, from, PATIENTLY);
        else
          threads[number] = await bus.request(
            ReadFinishedThreads,
            { ...from, inBackground: true },
            PATIENTLY,
          );
      } catch (error) {
        // It was deleted after it was listed.
        if (!hasCode(error, 'not-found')) throw error;
      }
    }
  } finally {
    if (judge) await folder.save(id, reading);
  }
  return reading;
}

async function listPulls(
  bus: Bus,
  repository: RepositoryRef,
  past: number,
  until: string | undefined,
): Promise<PullSplit> {
  const pulls: ListedPull[] = [];
  const hasEnough = (): boolean =>
    until === undefined
      ? pulls.length >= past + MOST_LATER
      : pulls.filter(({ updatedAt }) => !isAfter(updatedAt, until)).length >= past;
  let cursor: string | undefined;
  do {
    const page = await bus.request(ListPulls, { repository, order: 'updated', cursor }, PATIENTLY);
    pulls.push(...page.items);
    cursor = page.next;
  } while (cursor !== undefined && !hasEnough());
  const split = splitPulls(pulls, past, until);
  if (split) return split;
  throw new PrecedentError(
    'invalid-input',
    'The repository has too few pull requests to learn from some and review others.',
  );
}

import type { Bus } from '@precedent/bus';
import {
  DescribeCommits,
  hasCode,
  ListMainline,
  LocateHostedRepository,
  PATIENTLY,
  PrecedentError,
  type PullRef,
  type RepositoryRef,
} from '@precedent/contracts';
import { SCOPE } from '../harness/past.js';
import { inSandbox } from '../harness/sandbox.js';
import { readHost, type Reading } from './host-reading.js';
import { isOrdinary } from './merged.js';
import { openPull } from './open.js';
import type { LearningOptions } from './options.js';
import { isAfter } from './pull-split.js';
import type { Run } from './run.js';
import { evenSample, type LaterChange, type Team } from './team.js';

const DEFAULT_MERGED = 30;

const mistake = (message: string): PrecedentError => new PrecedentError('invalid-input', message);

export function readHostedTeam(run: Run, address: string, options: LearningOptions): Promise<Team> {
  return inSandbox(run.context, { withHosts: true }, async (bus) => {
    const hosted = await bus.request(LocateHostedRepository, { address });
    const { repository, scope } = hosted;
    const reading = await readHost(bus, run, hosted, options);
    const { until } = reading;

    // A host need not call a pull request updated for every reply.
    const threads = Object.values(reading.threads)
      .flat()
      .filter(({ comments }) => !comments.some(({ createdAt = until }) => isAfter(createdAt, until)));
    const [last] = await bus.request(ListMainline, { from: repository, until, limit: 1 }, PATIENTLY);
    if (!last || threads.length === 0)
      throw mistake(
        `${scope} has no finished review thread up to ${until}. Give a later --until, or a larger --past.`,
      );
    const changes = [
      ...evenSample(remarkedOn(repository, reading), options.limit),
      ...(await quietlyMerged(bus, repository, reading, options.merged ?? DEFAULT_MERGED)),
    ];
    if (changes.length === 0)
      throw mistake(`${scope} has nothing to review after ${until}. Give an earlier --until.`);
    return { name: scope, threads, changes, hosted: { until, repository, commit: last.commit } };
  });
}

/** Only the first round of review counts. Later commits answer it, and their messages may repeat it. */
function remarkedOn(repository: RepositoryRef, { until, later, remarks }: Reading): LaterChange[] {
  return later.flatMap(({ number, url }) => {
    const all = remarks[number]?.remarks ?? [];
    const [first] = all;
    if (!first || !isAfter(first.createdAt, until)) return [];
    return {
      id: url,
      source: { pull: { ...repository, number }, commit: first.commit },
      remarks: all
        .filter(({ commit }) => commit === first.commit)
        .map(({ url: id, path, hunk, text }) => ({ id, path, hunk, text })),
    };
  });
}

async function quietlyMerged(
  bus: Bus,
  repository: RepositoryRef,
  { until, later, remarks }: Reading,
  count: number,
): Promise<LaterChange[]> {
  const changes: LaterChange[] = [];
  for (const { number, url, state, author } of later) {
    if (changes.length === count) break;
    if (state !== 'merged' || author.isBot || !remarks[number]?.isQuiet) continue;
    const pull = { ...repository, number };
    const commit = await headIfFit(bus, pull, until).catch((error: unknown) => {
      // Its branch was deleted, and the host has let the commits go.
      if (!hasCode(error, 'not-found')) throw error;
      return undefined;
    });
    if (commit !== undefined) changes.push({ id: url, source: { pull, commit }, remarks: [] });
  }
  return changes;
}

/** One that was merged before the date, and only touched since, is part of what is learned. */
async function headIfFit(bus: Bus, pull: PullRef, until: string): Promise<string | undefined> {
  const change = await openPull(bus, pull);
  const { commits } = await bus.request(
    DescribeCommits,
    { scope: SCOPE, change, commits: [change.head] },
    PATIENTLY,
  );
  const isLater = commits.some(({ date }) => isAfter(date, until));
  return isLater && (await isOrdinary(bus, change)) ? change.head : undefined;
}

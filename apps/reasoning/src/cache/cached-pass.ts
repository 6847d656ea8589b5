import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { digest, type CacheEntry, type KeptEntry, type Tracking } from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { narrowedTo } from '../change/source-file.js';
import { assignmentsFor, type Inspection } from '../passes/find.js';
import { inspectChange, joined, type Inspected } from '../passes/run-tasks.js';
import type { Background, Code, Job } from '../read/job.js';
import type { Screened } from '../screening/screening.service.js';
import { CacheClient } from './cache-client.js';
import { CacheEpoch } from './epoch.service.js';
import { revising } from './near/revision-tasks.js';
import type { Revision } from './near/revision.js';
import { partsOf, type Part } from './keys.js';
import type { Savings } from './receipt.js';
import { entriesOf, fullestOf, readingsOf } from './new-entries.js';
import { Salvage } from './cache-hits.js';

/** How long a crashed review holds up its twin. */
const LEASE_MS = 5000;
/** A lease's record stays, so their names are few. Two reviews that share one by chance only take turns. */
const LEASE_NAME_LENGTH = 4;

type Task = Job & Code & Background & Inspection;

export interface Reading extends Inspected {
  readonly savings: Savings;
  /** The entries that hold, for a pull request's marker. Undefined where the cache had no part to play. */
  readonly packEntries?: (screened: Screened, tracking: Tracking) => Promise<string[]>;
}

interface Round {
  readonly inspected: Inspected;
  readonly entries: readonly KeptEntry[];
  /** The near matches whose answer could not be used. */
  readonly setAside: readonly Revision[];
}

/** Gets every unit read, by the model only where no earlier reading holds. */
@Injectable()
export class ThriftyReader {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
    private readonly epoch: CacheEpoch,
  ) {}

  async read(inspection: Task): Promise<Reading> {
    const { request, changed, files, answered, journal } = inspection;
    // Answers to its questions may change what a model makes of the same code.
    if (answered)
      return { ...(await inspectChange(inspection, assignmentsFor(inspection, files))), savings: new Map() };
    const { reviewId, scope, useCache } = request;
    const epoch = await this.epoch.current();
    const cache = new CacheClient(this.bus, scope, epoch, journal);
    const salvage = new Salvage(inspection, cache, reviewId, scope);
    const parts = partsOf(inspection);
    const lookUp = (open: readonly Part[]): Promise<Part[]> =>
      journal.stage('cache', 'Looking for earlier readings', () => salvage.fromCache(open));

    const isWhole = changed.every(({ excluded }) => excluded?.status !== 'failed');
    let made: KeptEntry[] = [];
    const readAndKeep = async (open: readonly Part[]): Promise<Inspected[]> => {
      const rounds = useCache
        ? await sparingly(inspection, open, salvage, reviewId)
        : [await ask(inspection, open, [], salvage, reviewId)];
      const hasFailed = rounds.some(({ inspected }) =>
        inspected.shortfalls.values().some(({ status }) => status === 'failed'),
      );
      // A memory that was forgotten meanwhile may be in what the model wrote.
      if (journal.problems.length === 0 && epoch === (await this.epoch.current())) {
        made = fullestOf(rounds.flatMap(({ entries }) => entries));
        // A marker keeps the files that were read even so, or a change over its budget would be read anew at each push.
        if (isWhole && !hasFailed) await cache.keep(made);
      }
      return rounds.map(({ inspected }) => inspected);
    };

    const missed = useCache ? await lookUp(parts) : parts;
    let read: Inspected[] = [];
    if (missed.length > 0 && useCache && !cache.isDown) {
      const name = digest(
        [scope, missed.flatMap(({ edits }) => edits.map(({ key }) => key)).sort()],
        LEASE_NAME_LENGTH,
      );
      read = await withLease(
        this.records,
        ['review', name],
        async () => readAndKeep(await lookUp(missed)),
        LEASE_MS,
      );
    } else if (missed.length > 0) read = await readAndKeep(missed);

    const { candidates, questions, savings } = salvage;
    return {
      ...joined([{ candidates, questions, shortfalls: new Map(), results: [] }, ...read]),
      savings,
      packEntries: async (screened, tracking) =>
        salvage.marker.pack(await salvage.settled(parts, byKey(made)), screened, tracking),
    };
  }
}

/** Reads one of each set of twins, and of a near match only what differs. What that leaves is read after. */
async function sparingly(
  inspection: Inspection,
  open: readonly Part[],
  salvage: Salvage,
  reviewId: string,
): Promise<Round[]> {
  const { firsts, twins } = salvage.twinsAmong(open);
  const { revisions, rest } = await salvage.revisions(firsts);
  const first = await ask(inspection, rest, revisions, salvage, reviewId);
  const unshared = await salvage.from(byKey(fullestOf(first.entries)), twins, 'twin');
  const again = firsts.filter(({ units }) => first.setAside.some(({ part }) => part.units === units));
  salvage.giveUp(again);
  return [first, await ask(inspection, [...again, ...unshared], [], salvage, reviewId)];
}

async function ask(
  inspection: Inspection,
  parts: readonly Part[],
  revisions: readonly Revision[],
  { grounds }: Salvage,
  reviewId: string,
): Promise<Round> {
  const wanted = new Set(parts.flatMap(({ units }) => units));
  const files = narrowedTo([...new Set(parts.map(({ file }) => file))], (unit) => wanted.has(unit));
  const near = revising(revisions, inspection);
  const inspected = await inspectChange(inspection, [...assignmentsFor(inspection, files), ...near]);

  const revised = new Map(near.map((assignment) => [assignment.bundle, assignment.revisions]));
  const reads = [
    ...readingsOf(
      parts,
      inspected.results.filter((result) => !revised.has(result.bundle)),
    ),
    ...inspected.results.flatMap((result) =>
      (revised.get(result.bundle) ?? []).map(({ part, earlier }) => ({ part, earlier, results: [result] })),
    ),
  ];
  const entries = entriesOf(reads, reviewId, grounds).filter(
    ({ entry }) => !inspected.shortfalls.has(entry.path),
  );
  const setAside = near
    .filter((assignment) => !inspected.results.some((result) => result.bundle === assignment.bundle))
    .flatMap((assignment) => assignment.revisions)
    .filter(({ part }) => inspected.shortfalls.get(part.file.path)?.status !== 'failed');
  return { inspected, entries, setAside };
}

function byKey(kept: readonly KeptEntry[]): Map<string, CacheEntry> {
  return new Map(kept.map(({ key, entry }) => [key, entry]));
}

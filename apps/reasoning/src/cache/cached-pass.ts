import { digest, type CacheEntry, type KeptEntry } from '@precedent/contracts';
import { withLease, type Records } from '@precedent/records';
import { narrowedTo } from '../change/source-file.js';
import type { PassContext } from '../passes/passes.js';
import { joined, runTasks, type ReviewBundle, type TaskResults } from '../passes/run-tasks.js';
import { tasksFor } from '../passes/task.js';
import type { CacheClient } from './cache-client.js';
import { CacheHits } from './cache-hits.js';
import { unitGroupsOf, type UnitGroup } from './keys.js';
import { revisionTasks } from './near/revision-tasks.js';
import type { Revision } from './near/revision.js';
import { entriesOf, onePerKey, reviewedGroups } from './new-entries.js';
import type { PassResult } from './pass-result.js';

/** How long a crashed review holds up an identical one. */
const LEASE_MS = 5000;
/** Leases are never deleted, so their names are kept few. Two reviews that share one by chance only take turns. */
const LEASE_NAME_LENGTH = 4;

interface Round extends TaskResults {
  readonly entries: readonly KeptEntry[];
  /** The near matches whose answer could not be used. */
  readonly unusable: readonly Revision[];
}

/** One pass's use of the cache: `lookUp` says what is missing, and `fill` has that reviewed and stores it. */
export class CachedPass {
  private readonly hits: CacheHits;
  private readonly groups: UnitGroup[];
  private newEntries: KeptEntry[] = [];

  constructor(
    private readonly context: PassContext,
    private readonly client: CacheClient,
    private readonly records: Records,
    private readonly isSameEpoch: () => Promise<boolean>,
  ) {
    this.hits = new CacheHits(context, client);
    this.groups = unitGroupsOf(context);
  }

  /** Returns the misses. */
  async lookUp(groups = this.groups): Promise<UnitGroup[]> {
    const { request, answered, notes } = this.context;
    if (answered || !request.useCache) return groups;
    return notes.stage('cache', 'Looking for earlier readings', () => this.hits.fromCache(groups));
  }

  async fill(misses: UnitGroup[], review: ReviewBundle): Promise<PassResult> {
    const { context, hits } = this;
    // Answers to its questions may change what a model makes of the same code, so nothing is reused or stored.
    if (context.answered)
      return { ...(await runTasks(context, tasksFor(context, context.files), review)), reused: new Map() };

    const rounds =
      misses.length > 0 ? await this.inTurn(misses, (open) => this.reviewAndStore(open, review)) : [];
    const { candidates, questions, reused } = hits;
    return {
      ...joined([{ candidates, questions, shortfalls: new Map(), results: [] }, ...rounds]),
      reused,
      packEntries: async (screened, tracking) =>
        hits.marker.pack(await hits.validEntries(this.groups, byKey(this.newEntries)), screened, tracking),
    };
  }

  /** Reviews with the same misses take turns, so that the second finds what the first has stored. */
  private inTurn(misses: UnitGroup[], work: (open: UnitGroup[]) => Promise<Round[]>): Promise<Round[]> {
    const { scope, useCache } = this.context.request;
    if (!useCache || this.client.isDown) return work(misses);
    const keys = misses.flatMap(({ edits }) => edits.map(({ key }) => key)).sort();
    const name = digest([scope, keys], LEASE_NAME_LENGTH);
    return withLease(this.records, ['review', name], async () => work(await this.lookUp(misses)), LEASE_MS);
  }

  private async reviewAndStore(misses: readonly UnitGroup[], review: ReviewBundle): Promise<Round[]> {
    const { request, changed, notes } = this.context;
    const rounds = request.useCache
      ? await this.reviewSparingly(misses, review)
      : [await this.runRound(misses, [], review)];
    // If a memory was forgotten meanwhile, its words may be in what the model wrote.
    if (notes.problems.length > 0 || !(await this.isSameEpoch())) return rounds;

    this.newEntries = onePerKey(rounds.flatMap(({ entries }) => entries));
    const unread = [...changed.map(({ excluded }) => excluded), ...joined(rounds).shortfalls.values()];
    // A marker gets the entries even so, or a change over its budget would be reviewed in full at each push.
    if (!unread.some((file) => file?.status === 'failed')) await this.client.keep(this.newEntries);
    return rounds;
  }

  /** Reviews one of each set of twins, and of a near match only what differs. A second round takes what is left. */
  private async reviewSparingly(misses: readonly UnitGroup[], review: ReviewBundle): Promise<Round[]> {
    const { hits } = this;
    const { firsts, twins } = hits.twinsAmong(misses);
    const { revisions, rest } = await hits.nearMatches(firsts);
    const first = await this.runRound(rest, revisions, review);
    const unshared = await hits.from(byKey(onePerKey(first.entries)), twins, 'twin');
    const again = firsts.filter(({ units }) => first.unusable.some(({ group }) => group.units === units));
    hits.discard(again);
    return [first, await this.runRound([...again, ...unshared], [], review)];
  }

  private async runRound(
    groups: readonly UnitGroup[],
    revisions: readonly Revision[],
    review: ReviewBundle,
  ): Promise<Round> {
    const { context } = this;
    const wanted = new Set(groups.flatMap(({ units }) => units));
    const files = narrowedTo([...new Set(groups.map(({ file }) => file))], (unit) => wanted.has(unit));
    const near = revisionTasks(revisions, context);
    const ran = await runTasks(context, [...tasksFor(context, files), ...near], review);
    const { results, shortfalls } = ran;

    const revised = new Map(near.map((task) => [task.bundle, task.revisions]));
    const inFull = results.filter(({ bundle }) => !revised.has(bundle));
    const reviewed = [
      ...reviewedGroups(groups, inFull),
      ...results.flatMap((result) =>
        (revised.get(result.bundle) ?? []).map(({ group, earlier }) => ({
          group,
          earlier,
          results: [result],
        })),
      ),
    ];
    const entries = entriesOf(reviewed, context.request.reviewId, this.hits.validator);
    const unusable = near
      .filter((task) => !results.some(({ bundle }) => bundle === task.bundle))
      .flatMap((task) => task.revisions)
      .filter(({ group }) => shortfalls.get(group.file.path)?.status !== 'failed');
    return { ...ran, unusable, entries: entries.filter(({ entry }) => !shortfalls.has(entry.path)) };
  }
}

function byKey(kept: readonly KeptEntry[]): Map<string, CacheEntry> {
  return new Map(kept.map(({ key, entry }) => [key, entry]));
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import type { InputOf, LearnHistory, OutputOf } from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { Commits } from '../commits.js';
import { Ledgers, markOf, type Episode, type Ledger } from '../ledger.store.js';
import { Memories } from '../memories.service.js';
import { mine } from './mine.js';

const MAX_COMMITS = 10_000;
const COMMITS_PER_STEP = 500;
const MEMORIES_PER_STEP = 25;
/** How many become memories at once. Any other does when a review first cites it. */
const RETAINED = { revert: 200, fix: 50 };

type Step = OutputOf<typeof LearnHistory>;

const NOTHING: Step = { commits: 0, reverts: 0, fixes: 0, memories: 0, unread: 0, left: 0, notices: [] };

/** Mines the commits that a scope has not seen, oldest first, and then gives memory the best of them. */
@Injectable()
export class Miner {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
    private readonly ledgers: Ledgers,
    private readonly memories: Memories,
  ) {}

  step({ scope, change, by }: InputOf<typeof LearnHistory>): Promise<Step> {
    const source = new Commits(this.bus, scope, change);
    return withLease(this.records, ['history', scope], async () => {
      const { commits, shallow } = await source.list(MAX_COMMITS);
      const ledger = ledgerFor(commits, await this.ledgers.get(scope));
      const known = new Set([...ledger.seen, ...ledger.unread]);
      const pending = commits.filter((id) => !known.has(markOf(id))).reverse();

      const step =
        pending.length > 0
          ? await this.read(source, ledger, pending.slice(0, COMMITS_PER_STEP))
          : await this.retain(source, ledger, new Set(commits), by);
      const left = pending.length > 0 ? pending.length - step.commits + 1 : step.left;
      await this.ledgers.put(scope, left > 0 ? ledger : { ...ledger, unread: [] });
      if (left > 0) return { ...step, left };
      const notices = [
        shallow &&
          'This clone is shallow, so its older history was not read. `git fetch --unshallow` brings it.',
        commits.length === MAX_COMMITS &&
          `History was read for the newest ${MAX_COMMITS.toLocaleString('en-US')} commits.`,
        ledger.unread.length > 0 &&
          `This clone lacks files of past commits (${ledger.unread.length}). Run this again in a full clone.`,
      ];
      return { ...step, notices: [...step.notices, ...notices.filter((notice) => notice !== false)] };
    });
  }

  private async read(source: Commits, ledger: Ledger, ids: string[]): Promise<Step> {
    const before = ledger.episodes.length;
    const unread = await mine(source, await source.describe(ids), ledger.episodes);
    for (const id of ids) (unread.has(id) ? ledger.unread : ledger.seen).push(markOf(id));
    const added = ledger.episodes.slice(before);
    const reverts = added.filter(({ kind }) => kind === 'revert').length;
    const lacking = ids.filter((id) => unread.has(id)).length;
    return { ...NOTHING, commits: ids.length, reverts, fixes: added.length - reverts, unread: lacking };
  }

  private async retain(source: Commits, ledger: Ledger, present: Set<string>, by?: string): Promise<Step> {
    const due = dueForMemory(ledger.episodes).filter(({ commit }) => present.has(commit));
    const batch = due.slice(0, MEMORIES_PER_STEP);
    const { added, notices } = await this.memories.retain(source, batch, by);
    for (const episode of batch) episode.retained = episode.endedBy ? 'ended' : 'standing';
    return { ...NOTHING, memories: added, left: due.length - batch.length, notices };
  }
}

/** What ends a revert is found by reading forwards, so a shallow clone that was deepened is read anew. */
function ledgerFor(commits: readonly string[], stored: Ledger | undefined): Ledger {
  const goesOn = stored?.oldest !== undefined && !commits.slice(0, -1).includes(stored.oldest);
  return goesOn ? stored : { seen: [], unread: [], oldest: commits.at(-1), episodes: [] };
}

/** The newest reverts and the most notable fixes that still stand, and the memories whose outcome has changed. */
export function dueForMemory(episodes: readonly Episode[]): Episode[] {
  const standing = episodes.filter(({ endedBy }) => !endedBy).toSorted((a, b) => a.notability - b.notability);
  const best = (kind: Episode['kind']): Episode[] =>
    standing.filter((each) => each.kind === kind).slice(-RETAINED[kind]);
  return [
    ...[...best('revert'), ...best('fix')].filter(({ retained }) => !retained),
    ...episodes.filter(({ endedBy, retained }) => endedBy && retained === 'standing'),
  ];
}

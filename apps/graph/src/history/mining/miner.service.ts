import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import type { InputOf, LearnHistory, OutputOf } from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { CommitMemories } from '../commit-memories.service.js';
import { Commits } from '../commits.js';
import { MinedHistoryStore, shortId, type Episode, type MinedHistory } from '../mined-history.store.js';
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
    private readonly store: MinedHistoryStore,
    private readonly memories: CommitMemories,
  ) {}

  step({ scope, change, by }: InputOf<typeof LearnHistory>): Promise<Step> {
    const source = new Commits(this.bus, scope, change);
    return withLease(this.records, ['history', scope], async () => {
      const { commits, shallow } = await source.list(MAX_COMMITS);
      const history = resumeOrRestart(commits, await this.store.get(scope));
      const known = new Set([...history.seen, ...history.unread]);
      const pending = commits.filter((id) => !known.has(shortId(id))).reverse();

      const step =
        pending.length > 0
          ? await this.read(source, history, pending.slice(0, COMMITS_PER_STEP))
          : await this.retain(source, history, new Set(commits), by);
      const left = pending.length > 0 ? pending.length - step.commits + 1 : step.left;
      await this.store.put(scope, left > 0 ? history : { ...history, unread: [] });
      if (left > 0) return { ...step, left };
      const notices = [
        shallow &&
          'This clone is shallow, so its older history was not read. `git fetch --unshallow` brings it.',
        commits.length === MAX_COMMITS &&
          `History was read for the newest ${MAX_COMMITS.toLocaleString('en-US')} commits.`,
        history.unread.length > 0 &&
          `This clone lacks files of past commits (${history.unread.length}). Run this again in a full clone.`,
      ];
      return { ...step, notices: [...step.notices, ...notices.filter((notice) => notice !== false)] };
    });
  }

  private async read(source: Commits, history: MinedHistory, ids: string[]): Promise<Step> {
    const before = history.episodes.length;
    const unread = await mine(source, await source.describe(ids), history.episodes);
    for (const id of ids) (unread.has(id) ? history.unread : history.seen).push(shortId(id));
    const added = history.episodes.slice(before);
    const reverts = added.filter(({ kind }) => kind === 'revert').length;
    const lacking = ids.filter((id) => unread.has(id)).length;
    return { ...NOTHING, commits: ids.length, reverts, fixes: added.length - reverts, unread: lacking };
  }

  private async retain(
    source: Commits,
    history: MinedHistory,
    present: Set<string>,
    by?: string,
  ): Promise<Step> {
    const due = dueForMemory(history.episodes).filter(({ commit }) => present.has(commit));
    const batch = due.slice(0, MEMORIES_PER_STEP);
    const { added, notices } = await this.memories.retain(source, batch, by);
    for (const episode of batch) episode.retained = episode.endedBy ? 'ended' : 'standing';
    return { ...NOTHING, memories: added, left: due.length - batch.length, notices };
  }
}

/** What ends a revert is found by reading forwards, so a shallow clone that was deepened is read anew. */
function resumeOrRestart(commits: readonly string[], stored: MinedHistory | undefined): MinedHistory {
  const goesOn = stored?.oldest !== undefined && !commits.slice(0, -1).includes(stored.oldest);
  return goesOn ? stored : { seen: [], unread: [], oldest: commits.at(-1), episodes: [] };
}

/** The newest reverts and the most notable fixes that still stand, and the memories whose outcome has changed. */
function dueForMemory(episodes: readonly Episode[]): Episode[] {
  const standing = episodes.filter(({ endedBy }) => !endedBy).toSorted((a, b) => a.notability - b.notability);
  const best = (kind: Episode['kind']): Episode[] =>
    standing.filter((each) => each.kind === kind).slice(-RETAINED[kind]);
  return [
    ...[...best('revert'), ...best('fix')].filter(({ retained }) => !retained),
    ...episodes.filter(({ endedBy, retained }) => endedBy && retained === 'standing'),
  ];
}

import { Injectable } from '@nestjs/common';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { Fingerprint } from './fingerprints/fingerprint.js';

/** A revert or a fix. It holds ids and hashes, and no words: those are in its memory, which can be forgotten. */
export const Episode = z.object({
  kind: z.enum(['revert', 'fix']),
  commit: z.string(),
  /** The commit that a revert took back. */
  target: z.string().optional(),
  /** The commit that landed a reverted change again, or reverted a fix. */
  endedBy: z.string().optional(),
  prints: z.array(Fingerprint),
  notability: z.int(),
  /** How many more commits to its files are searched for the reverted change. */
  watch: z.int(),
  /** Whether it had been ended when `learn` last stored it as a memory. */
  retained: z.enum(['standing', 'ended']).optional(),
});
export type Episode = z.infer<typeof Episode>;

const MinedHistory = z.object({
  /** The starts of the ids of the commits that were mined, and of those that this run could not read. */
  seen: z.array(z.string()),
  unread: z.array(z.string()),
  /** The first commit that was mined. */
  oldest: z.string().optional(),
  /** Oldest first. */
  episodes: z.array(Episode),
});
export type MinedHistory = z.infer<typeof MinedHistory>;

const MAX_SEEN = 50_000;
const MAX_EPISODES = { revert: 1000, fix: 3000 };

export const shortId = (commit: string): string => commit.slice(0, 12);

/** What has been mined for each scope. It is one record, so a step is stored whole or not at all. */
@Injectable()
export class MinedHistoryStore {
  private readonly histories: Collection<MinedHistory>;
  private readonly invitations: Collection<{ at: string }>;

  constructor(records: Records) {
    this.histories = records.collection({ name: 'history', schema: MinedHistory });
    this.invitations = records.collection({
      name: 'history-invitation',
      schema: z.object({ at: z.string() }),
    });
  }

  get(scope: string): Promise<MinedHistory | undefined> {
    return this.histories.get([scope]);
  }

  put(scope: string, { seen, episodes, ...rest }: MinedHistory): Promise<void> {
    const kept = new Set(
      Episode.shape.kind.options.flatMap((kind) =>
        episodes.filter((episode) => episode.kind === kind).slice(-MAX_EPISODES[kind]),
      ),
    );
    return this.histories.put([scope], {
      ...rest,
      seen: seen.slice(-MAX_SEEN),
      episodes: episodes.filter((episode) => kept.has(episode)),
    });
  }

  async copy(from: string, to: string): Promise<void> {
    const history = await this.get(from);
    await this.histories.update([to], (own) => own ?? history);
  }

  /** Whether to suggest `precedent learn`. True only the first time for each scope. */
  async invite(scope: string): Promise<boolean> {
    if (await this.invitations.get([scope])) return false;
    await this.invitations.put([scope], { at: new Date().toISOString() });
    return true;
  }
}

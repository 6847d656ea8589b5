import { Injectable } from '@nestjs/common';
import { digest } from '@precedent/contracts';
import { confirmLease, pruneLeases, Records, withLease, type Collection } from '@precedent/records';
import { renderSlackReply, slackSection, type SlackPost } from '@precedent/report';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import { purge } from '../expiry.js';
import { ignoreRefusal } from '../slack/failures.js';
import { KEY_PREFIX, keyOf } from '../slack/listed-message.js';
import { SlackGuard, type Place } from '../slack/slack.guard.js';

/** With no `ts`, a post was tried and Slack may or may not have it. */
const Post = z.object({
  at: z.number(),
  ts: z.string().optional(),
  shown: z.string().optional(),
  asOf: z.string().optional(),
});
type Post = z.infer<typeof Post>;

/** Slack's clock may differ from ours. */
const OVERLAP_MS = 10 * 60_000;
const BLOCKS_REFUSED = ['invalid_blocks', 'msg_blocks_too_long', 'msg_too_long'];

/** Keeps exactly one message for each name in a place, whatever is retried or lost on the way. */
@Injectable()
export class Posts {
  private readonly posts: Collection<Post>;

  constructor(
    private readonly records: Records,
    private readonly slack: SlackGuard,
  ) {
    this.posts = records.collection({ name: 'slack-posts', schema: Post });
  }

  say(place: Place, name: string, words: string): Promise<string> {
    return this.show(place, name, renderSlackReply(words));
  }

  async has(place: Place, name: string): Promise<boolean> {
    return (await this.posts.get([keyFor(place, name)]))?.ts !== undefined;
  }

  /** Posts the message, or edits the existing one unless that has a later `asOf`. Returns its `ts`. */
  show(place: Place, name: string, post: SlackPost, asOf = ''): Promise<string> {
    const key = keyFor(place, name);
    const shown = digest([post]);
    return withLease(this.records, ['slack-post', key], async () => {
      const known = await this.posts.get([key]);
      if (known?.ts && (known.shown === shown || (known.asOf ?? '') > asOf)) return known.ts;
      if (!known) await this.posts.put([key], { at: Date.now() });
      const there = known && (known.ts ?? (await this.find(place, key, known)));
      const ts =
        (await this.send(place, there, keyed(post, key)).catch(ignoreRefusal(...BLOCKS_REFUSED))) ??
        (await this.send(place, there, keyed(inBrief(post), key)));
      await this.posts.put([key], { at: Date.now(), ts, shown, asOf });
      return ts;
    });
  }

  async purge(): Promise<void> {
    await purge(this.posts);
    for (const lease of ['slack-post', 'slack-job']) await pruneLeases(this.records, [lease]);
  }

  private async send(place: Place, ts: string | undefined, post: SlackPost): Promise<string> {
    await confirmLease();
    if (ts === undefined) return this.slack.post(place, post);
    // A message that somebody deleted is not posted again.
    await this.slack.edit(place, ts, post).catch(ignoreRefusal('message_not_found'));
    return ts;
  }

  /** If Slack will not say, the message is posted again: silence is worse than a repeat. */
  private async find(place: Place, key: string, { at }: Post): Promise<string | undefined> {
    const since = ((at - OVERLAP_MS) / 1000).toFixed(6);
    const messages = await this.slack.read(place, place.threadTs ? undefined : since).catch(ignoreRefusal());
    return messages?.find((message) => keyOf(message) === key)?.ts;
  }
}

function keyFor({ channel, threadTs }: Place, name: string): string {
  return digest([channel, threadTs, name]);
}

function keyed({ text, blocks }: SlackPost, key: string): SlackPost {
  return {
    text,
    blocks: blocks.map((block, at) => (at === 0 ? { ...block, block_id: KEY_PREFIX + key } : block)),
  };
}

function inBrief({ text, blocks }: SlackPost): SlackPost {
  log.warn('Slack refused the blocks of a message, so only its first is sent');
  return {
    text,
    blocks: [...blocks.slice(0, 1), ...slackSection('Slack refused the rest of this message.')],
  };
}

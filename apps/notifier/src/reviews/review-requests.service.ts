import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { prepareSnippet, sendPreparedPatch } from '@precedent/change';
import { Settings } from '@precedent/config';
import {
  hasCode,
  LocatePull,
  OpenPullChange,
  PATIENTLY,
  PrecedentError,
  StartReview,
  type PreparedPatch,
  type SlackMessage,
} from '@precedent/contracts';
import { readContent } from '@precedent/slack';
import { PendingReplies, TRY_AGAIN } from '../posts/pending-replies.service.js';
import { Posts } from '../posts/posts.service.js';
import { ignoreRefusal } from '../slack/failures.js';
import type { ListedMessage } from '../slack/listed-message.js';
import { SlackGuard } from '../slack/slack.guard.js';
import { Thread } from '../slack/threads.store.js';
import { Job, reviewIdFor, snippetScope } from './job.js';
import { Jobs, type JobRef } from './jobs.store.js';
import { targetsIn, type Target } from './targets.js';

const MAX_TARGETS = 5;

/** One reply for every refused link, so that it does not reveal which repositories exist. */
const REFUSAL =
  'I cannot review that link in this channel. Ask the operator which repositories it is tied to.';
const NOTHING_TO_REVIEW =
  'I found nothing to review. Mention me with a link to a pull request, a code block, a diff or a snippet file.';
const TOO_MANY = `I review the first ${MAX_TARGETS} links or snippets of a message. Send the rest in another.`;

function idOf(thread: Thread, ts: string, target: Target, at: number): string {
  return reviewIdFor(thread, ts, target.kind === 'link' ? target.url : String(at));
}

/** Turns a mention into reviews, or into a reply that says why not. */
@Injectable()
export class ReviewRequests {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly slack: SlackGuard,
    private readonly posts: Posts,
    private readonly pendingReplies: PendingReplies,
    private readonly jobs: Jobs,
  ) {}

  /**
   * What to review: the links and code in the message. If it has none, the first of these that exists: a request
   * in the thread that just failed, what the thread's parent holds, or what was already reviewed in the thread.
   */
  async targetsOf(message: SlackMessage): Promise<Target[]> {
    const own = targetsIn(message);
    if (own.length > 0 || message.ts === message.threadTs) return own;
    const [parent, ...replies] = (await this.slack.read(message).catch(ignoreRefusal())) ?? [];
    const jobs = await this.jobs.list(message);
    const last = await this.lastAsked(message, replies);
    if (last && !jobs.some((job) => job.reviewId && Number(job.summonsTs) >= Number(last.ts)))
      return last.targets;
    // A code host's app has its link in an attachment. On a person's message that would be a preview.
    const titles = parent?.bot_id ? parent.attachments.flatMap((one) => [one.title, one.title_link]) : [];
    const text = [parent?.text, ...titles].join('\n');
    const inherited = targetsIn(await readContent({ text, files: parent?.files ?? [] }));
    if (inherited.length > 0) return inherited;
    const links = jobs.flatMap(({ url }) => url ?? []);
    return links.length > 0 ? targetsIn({ ...message, links }) : (last?.targets ?? []);
  }

  async review(key: string, message: SlackMessage, targets: readonly Target[]): Promise<void> {
    const { ts } = message;
    if (targets.length === 0) await this.posts.say(message, key, NOTHING_TO_REVIEW);
    if (targets.length > MAX_TARGETS) await this.posts.say(message, `too many ${ts}`, TOO_MANY);

    for (const [at, target] of targets.slice(0, MAX_TARGETS).entries()) {
      const id = idOf(message, ts, target, at);
      if (await this.posts.has(message, id)) continue;
      if (target.kind === 'link' && !(await this.isAllowed(message.channel, target.url))) {
        await this.posts.say(message, `refusal ${ts}`, REFUSAL);
        continue;
      }
      try {
        await this.createJob({ id, thread: Thread.parse(message) }, ts, target);
      } catch (error) {
        const why = await this.pendingReplies.explainOrRetry(key, error);
        const isAdvice = target.kind !== 'link' && hasCode(error, 'invalid-input', 'too-large');
        const what = target.kind === 'link' ? target.url : 'that snippet';
        await this.posts.say(message, id, isAdvice ? why : `I could not read ${what}. ${why} ${TRY_AGAIN}`);
      }
    }
  }

  /** Starts the review that a job is waiting for. Does nothing if that review has already been delivered. */
  start(ref: JobRef, supersedes?: string): Promise<void> {
    return this.jobs.withLock(ref, async () => {
      const { awaiting: reviewId, scope, change } = (await this.jobs.get(ref)) ?? {};
      if (!reviewId || !scope || !change) return;
      await this.pendingReplies.add(reviewId, ref.thread, ref.id);
      await this.bus.request(StartReview, {
        reviewId,
        scope,
        change,
        useAuthorPatterns: false,
        mayWait: true,
        supersedes,
      });
    });
  }

  /** The latest reply whose link or code was answered, with a summary or an error. */
  private async lastAsked(
    thread: Thread,
    replies: readonly ListedMessage[],
  ): Promise<{ ts: string; targets: Target[] } | undefined> {
    for (const reply of replies.toReversed()) {
      const targets = reply.bot_id ? [] : targetsIn(await readContent(reply));
      for (const [at, target] of targets.entries()) {
        if (await this.posts.has(thread, idOf(thread, reply.ts, target, at)))
          return { ts: reply.ts, targets };
      }
    }
    return undefined;
  }

  /** Contacts no host, so a link outside the channel's repositories causes no request. */
  private async isAllowed(channel: string, url: string): Promise<boolean> {
    try {
      return this.settings.slack.allows(channel, (await this.bus.request(LocatePull, { url })).scope);
    } catch (error) {
      if (hasCode(error, 'invalid-input')) return false;
      throw error;
    }
  }

  private async createJob(ref: JobRef, summonsTs: string, target: Target): Promise<void> {
    if (!(await this.jobs.get(ref))) {
      const opened = await this.open(ref, target);
      await this.jobs.add(Job.parse({ ...ref, ...opened, summonsTs, at: Date.now(), awaiting: ref.id }));
    }
    await this.start(ref);
  }

  private async open({ id, thread }: JobRef, target: Target): Promise<Pick<Job, 'scope' | 'change' | 'url'>> {
    if (target.kind === 'link') {
      const { url } = target;
      return { ...(await this.bus.request(OpenPullChange, { url }, PATIENTLY)), url };
    }
    const scope = snippetScope(this.settings.slack, thread.channel);
    const change = await sendPreparedPatch(this.bus, await this.patchOf(target), { patchId: id, scope });
    return { change, scope };
  }

  private async patchOf(target: Exclude<Target, { kind: 'link' }>): Promise<PreparedPatch> {
    if (target.kind === 'file') {
      const { file, bytes } = await this.slack.readFile(target.file);
      return prepareSnippet(bytes, { name: file.name, language: file.filetype });
    }
    if (target.snippet.kind === 'problem') throw new PrecedentError('invalid-input', target.snippet.problem);
    return target.snippet.patch;
  }
}

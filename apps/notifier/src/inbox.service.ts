import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  DropSlackItem,
  GetModel,
  hasCode,
  ReadSlackItem,
  SlackItemTaken,
  type SlackItem,
  type SlackMessage,
} from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { Conversation } from './conversation/conversation.service.js';
import { Verdicts } from './conversation/verdicts.service.js';
import { PendingReplies, TRY_AGAIN } from './posts/pending-replies.service.js';
import { Posts } from './posts/posts.service.js';
import { isAllowedInChannel, type Job } from './reviews/job.js';
import { Jobs } from './reviews/jobs.store.js';
import { ReviewRequests } from './reviews/review-requests.service.js';
import { planFor, type Plan } from './reviews/targets.js';
import { SlackGuard } from './slack/slack.guard.js';
import { Threads } from './slack/threads.store.js';

const converses = (plan: Plan): boolean => plan === 'converse' || plan === 'converse-or-review';

/** Handles Slack's events in two steps: `take` acknowledges at once, and `handle` does the slow work. */
@Injectable()
export class Inbox {
  private hadModel = false;

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly slack: SlackGuard,
    private readonly threads: Threads,
    private readonly posts: Posts,
    private readonly pendingReplies: PendingReplies,
    private readonly jobs: Jobs,
    private readonly reviewRequests: ReviewRequests,
    private readonly conversation: Conversation,
    private readonly verdicts: Verdicts,
  ) {}

  async take(key: string): Promise<void> {
    const { item } = await this.bus.request(ReadSlackItem, { key });
    if (!item) return;
    const hasMore = (await this.maySpeak()) && (await this.acknowledge(key, item));
    await (hasMore
      ? this.bus.publish(SlackItemTaken, { key }, key)
      : this.bus.request(DropSlackItem, { key }));
  }

  async handle(key: string): Promise<void> {
    const { item } = await this.bus.request(ReadSlackItem, { key });
    if (item?.kind === 'message') {
      await this.answer(key, item).catch(async (error: unknown) => {
        if (!(await this.pendingReplies.get(key))) throw error;
        const why = await this.pendingReplies.explainOrRetry(key, error);
        await this.posts.say(item, key, `I could not do that. ${why} ${TRY_AGAIN}`);
      });
    } else if (item) await this.verdicts.click(item);
    await this.bus.request(DropSlackItem, { key });
    await this.pendingReplies.remove(key);
  }

  private async maySpeak(): Promise<boolean> {
    if (!this.settings.slack.botToken) {
      log.warn('Slack was heard but not answered. Set SLACK_BOT_TOKEN.');
      return false;
    }
    if (this.settings.hosts.postWithoutModel || (await this.hasModel())) return true;
    log.warn(
      'Slack was heard but not answered. Configure a model, or set PRECEDENT_POST_WITHOUT_MODEL=true.',
    );
    return false;
  }

  /** Uses the last known answer while reasoning restarts, since 👀 and the Reject dialog cannot wait for it. */
  private async hasModel(): Promise<boolean> {
    try {
      this.hadModel = (await this.bus.request(GetModel, {})).model !== null;
    } catch (error) {
      if (!this.hadModel || !hasCode(error, 'unavailable')) throw error;
    }
    return this.hadModel;
  }

  /** Does what cannot wait: 👀, or the Reject dialog. Returns false when nothing is left to do. */
  private async acknowledge(key: string, item: SlackItem): Promise<boolean> {
    if (item.kind === 'press' && item.action === 'reject') {
      await this.verdicts.askForReason(item);
      return false;
    }
    if (item.kind !== 'message') return true;
    const plan = planFor(item, (await this.jobsWithSummary(item)).length > 0);
    if (item.mentionsBot) {
      await this.threads.recordMention(item);
      await this.pendingReplies.add(key, item);
      // Pushback gets no reply, so it must not be promised one.
      if (!converses(plan)) await this.slack.acknowledge(item, item.ts, 'eyes');
    }
    return plan !== 'ignore';
  }

  private async answer(key: string, message: SlackMessage): Promise<void> {
    const { channel, mentionsBot } = message;
    // A retry must not pay for a second answer.
    if (await this.posts.has(message, key)) return;
    if (!this.settings.slack.channels.has(channel)) {
      const advice = `This channel is tied to no repository. Ask the operator to add \`${channel}\` to PRECEDENT_SLACK_CHANNELS.`;
      if (mentionsBot) await this.posts.say(message, key, advice);
      return;
    }
    const jobs = await this.jobsWithSummary(message);
    const plan = planFor(message, jobs.length > 0);
    if (plan === 'ignore') return;
    if (converses(plan)) {
      if (await this.conversation.handleReply(key, message, jobs, plan === 'converse-or-review')) return;
      await this.slack.acknowledge(message, message.ts, 'eyes');
    }
    const targets = plan === 'ask' ? [] : await this.reviewRequests.targetsOf(message);
    await (targets.length === 0 && (plan === 'ask' || plan === 'review-or-ask')
      ? this.conversation.askMemory(key, message)
      : this.reviewRequests.review(key, message, targets));
  }

  /** The jobs whose summary was there when the message was written. */
  private async jobsWithSummary(message: SlackMessage): Promise<Job[]> {
    return (await this.jobs.list(message)).filter(
      (job) =>
        job.reviewId &&
        Number(job.summaryTs ?? 0) < Number(message.ts) &&
        isAllowedInChannel(this.settings.slack, job),
    );
  }
}

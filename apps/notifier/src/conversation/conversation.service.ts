import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  AskPlaybook,
  GetReview,
  PATIENTLY,
  type ReadReply,
  type Review,
  type SentTo,
  type SlackMessage,
  type Verdict,
} from '@precedent/contracts';
import { listedFindings, renderSlackReply } from '@precedent/report';
import { readContent } from '@precedent/slack';
import { PendingReplies } from '../posts/pending-replies.service.js';
import { Posts } from '../posts/posts.service.js';
import { afterOpinion } from '../reviews/finding-states.js';
import { snippetScope, type Job } from '../reviews/job.js';
import { Summaries } from '../reviews/summaries.service.js';
import { isTalk } from '../reviews/targets.js';
import { ignoreRefusal } from '../slack/failures.js';
import { keyOf } from '../slack/listed-message.js';
import { SlackGuard } from '../slack/slack.guard.js';
import { Threads } from '../slack/threads.store.js';
import { Answers } from './answers.service.js';
import { Verdicts } from './verdicts.service.js';
import { ownWordsOf, wordsOf } from './words.js';

const THREAD_MESSAGES = 12;
const MAX_FINDINGS = 40;
/** Three of the bus's retries, which is one short of giving up on a mention. */
const WAIT_FOR_MODEL_MS = 30_000;

const UNREAD =
  'No model could read that just now, or this thread has had its share of answers. Ask again in a new thread.';
const NOTHING_KNOWN =
  "The team's memory holds nothing on that. For a review, mention me with a link or some code.";
const CLOSEST = "I have no answer that the team's memory backs up. These memories come closest.";

interface Shown {
  readonly job: Job;
  readonly review: Review;
}

interface ThreadMessage {
  readonly ts: string;
  readonly from: 'bot' | 'person';
  readonly text: string;
}

/** What people say in a thread. The bot answers questions and records pushback, and never argues. */
@Injectable()
export class Conversation {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly slack: SlackGuard,
    private readonly threads: Threads,
    private readonly posts: Posts,
    private readonly pendingReplies: PendingReplies,
    private readonly summaries: Summaries,
    private readonly verdicts: Verdicts,
    private readonly answers: Answers,
  ) {}

  /** A question with no review to be about. */
  async askMemory(key: string, message: SlackMessage): Promise<void> {
    const { answer, citations } = await this.bus.request(
      AskPlaybook,
      {
        scope: snippetScope(this.settings.slack, message.channel),
        question: wordsOf(message),
        useModel: await this.threads.allowModelCall(message, message.ts),
      },
      PATIENTLY,
    );
    const words = answer ?? (citations.length > 0 ? CLOSEST : NOTHING_KNOWN);
    await this.posts.show(message, key, renderSlackReply(words, citations));
  }

  /** `jobs` are those of the thread that have a summary, oldest first. Returns false if the message asks for a review instead. */
  async handleReply(
    key: string,
    message: SlackMessage,
    jobs: readonly Job[],
    orReview: boolean,
  ): Promise<boolean> {
    if (wordsOf(message) === '') return !orReview;
    const shown = await this.reviewsOf(jobs);
    const said = await this.threadUpTo(message);
    // "Good catch, look again" asks for a review, and is no verdict.
    const mayGive: Verdict[] = orReview ? ['reject'] : ['accept', 'reject'];
    const {
      intent,
      answer = '',
      citations,
      findingId,
      inForce,
    } = await this.verdicts.handle(
      shown.map(({ job }) => job),
      message,
      {
        // People talk to each other here too, and a stock phrase cannot tell who is meant.
        said: { ...(await this.toRead(message, shown, said)), needsModel: orReview || !message.mentionsBot },
        mayGive: this.verdicts.mayTeach(message.user) ? mayGive : [],
      },
    );
    if (orReview && (intent === 'unread' || !isTalk(message, intent))) return false;

    if (inForce) await this.slack.acknowledge(message, message.ts, 'memo');
    else if (intent === 'reject') await this.showDispute(message, shown, findingId);
    else if (intent === 'answer') await this.takeAnswer(key, message, shown, said);
    else if (intent === 'question' && (answer || message.mentionsBot))
      await this.posts.show(message, key, renderSlackReply(answer, citations));
    else if (intent === 'unread' && message.mentionsBot) await this.posts.say(message, key, UNREAD);
    return true;
  }

  /** The latest review of each link or paste, newest first. */
  private async reviewsOf(jobs: readonly Job[]): Promise<Shown[]> {
    const shown: Shown[] = [];
    for (const job of new Map(jobs.map((one) => [one.url ?? one.id, one])).values()) {
      const { reviewId } = job;
      if (reviewId) shown.unshift({ job, review: await this.bus.request(GetReview, { reviewId }) });
    }
    return shown;
  }

  /** The thread up to this message, or the message alone if Slack refuses to list the thread. */
  private async threadUpTo(message: SlackMessage): Promise<ThreadMessage[]> {
    const listed = (await this.slack.read(message).catch(ignoreRefusal())) ?? [];
    const at = listed.findIndex(({ ts }) => ts === message.ts);
    const said: ThreadMessage[] = [];
    for (const one of at < 0 ? listed : listed.slice(0, at)) {
      if (one.bot_id && !keyOf(one)) continue;
      said.push({ ts: one.ts, from: one.bot_id ? 'bot' : 'person', text: wordsOf(await readContent(one)) });
    }
    return [...said, { ts: message.ts, from: 'person', text: wordsOf(message) }];
  }

  private async toRead(
    message: SlackMessage,
    shown: readonly Shown[],
    said: readonly ThreadMessage[],
  ): Promise<SentTo<typeof ReadReply>> {
    const findings = shown.flatMap(({ review }) => listedFindings(review));
    const [latest] = shown;
    const [first] = latest ? listedFindings(latest.review) : [];
    return {
      scope: latest?.job.scope ?? snippetScope(this.settings.slack, message.channel),
      change: latest?.job.change,
      place: first && { path: first.path, line: first.line },
      messages: said.filter((_, at) => at === 0 || at > said.length - THREAD_MESSAGES),
      ownWords: ownWordsOf(message),
      mayWait: Date.now() - Number(message.ts) * 1000 < WAIT_FOR_MODEL_MS,
      useModel: await this.threads.allowModelCall(message, message.ts),
      // What an earlier review wrote may draw on its author's patterns.
      findings: findings
        .slice(0, MAX_FINDINGS)
        .map((finding) => ('excerpt' in finding ? finding : { ...finding, impact: '', fix: '' })),
      questions: shown.flatMap(({ review }) => review.questions),
    };
  }

  private async takeAnswer(
    key: string,
    message: SlackMessage,
    shown: readonly Shown[],
    said: readonly ThreadMessage[],
  ): Promise<void> {
    await this.pendingReplies.add(key, message);
    await this.slack.acknowledge(message, message.ts, 'eyes');
    const words = new Map(said.map(({ ts, text }) => [ts, text]));
    for (const { job, review } of shown) {
      if (review.questions.length === 0) continue;
      await this.answers.take(job, review.id, message, words).catch(async (error: unknown) => {
        const why = await this.pendingReplies.explainOrRetry(key, error);
        await this.posts.say(
          message,
          key,
          `I could not take that in. ${why} Mention me with the link or code for a new review.`,
        );
      });
    }
  }

  /** Pushback that is no verdict is shown in the summary, and left to people. */
  private async showDispute(
    message: SlackMessage,
    shown: readonly Shown[],
    findingId?: string,
  ): Promise<void> {
    const job = shown.find((one) => one.job.listed.some((id) => id === (findingId ?? id)))?.job;
    if (!job) return;
    await this.summaries.revise(job, ({ standings }) =>
      findingId ? { standings: afterOpinion(standings, findingId, 'dispute') } : { isDisputed: true },
    );
    await this.slack.acknowledge(message, message.ts, 'memo');
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  HandleReply,
  PATIENTLY,
  type OutputOf,
  type SentTo,
  type SlackMessage,
  type SlackPress,
  type SlackRejection,
} from '@precedent/contracts';
import { renderSlackReply } from '@precedent/report';
import { log } from '@precedent/telemetry';
import { afterOpinion } from '../reviews/finding-states.js';
import { isAllowedInChannel, type Job } from '../reviews/job.js';
import { Jobs } from '../reviews/jobs.store.js';
import { Summaries } from '../reviews/summaries.service.js';
import { SlackGuard } from '../slack/slack.guard.js';
import { Threads } from '../slack/threads.store.js';

type Click = SlackPress | SlackRejection;
/** Who gives a verdict, and in which thread. */
type VerdictSource = Click | SlackMessage;

const NOT_A_TEACHER =
  'Only people whom the operator has listed can accept or reject a finding. Nothing was changed. You can disagree in this thread.';
const UNKNOWN_FINDING =
  'I no longer know that finding here, so nothing was changed. Mention me for a new review.';
const NO_DIALOG = 'I could not ask for your reason in time. Press Reject again, or give it in this thread.';

/** Accept and Reject, by button or in words. */
@Injectable()
export class Verdicts {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly slack: SlackGuard,
    private readonly threads: Threads,
    private readonly jobs: Jobs,
    private readonly summaries: Summaries,
  ) {}

  mayTeach(user: string): boolean {
    return this.settings.slack.teachers.includes(user);
  }

  async askForReason(press: SlackPress): Promise<void> {
    if (!(await this.jobFor(press))) return;
    try {
      await this.slack.askForReason(press);
    } catch (error) {
      log.warn({ err: error }, 'The reject dialog did not open');
      await this.tell(press, NO_DIALOG);
    }
  }

  async click(click: Click): Promise<void> {
    const job = await this.jobFor(click);
    if (!job) return;
    const said =
      click.kind === 'rejection'
        ? ({ verdict: 'reject', reason: click.reason } as const)
        : ({ verdict: 'accept' } as const);
    const handled = await this.handle([{ ...job, listed: [click.findingId] }], click, { said });
    if (!handled.inForce) await this.tell(click, UNKNOWN_FINDING);
  }

  /** Has workflow handle what was said about these jobs' findings, and shows a verdict that came of it in the summary. */
  async handle(
    jobs: readonly Job[],
    source: VerdictSource,
    reply: Pick<SentTo<typeof HandleReply>, 'said' | 'mayGive'>,
  ): Promise<OutputOf<typeof HandleReply>> {
    const about = jobs.flatMap(({ scope, listed, standings }) =>
      listed.map((findingId) => ({
        findingId,
        scope,
        showsRejection: standings.some(({ id, state }) => id === findingId && state === 'rejected'),
      })),
    );
    const handled = await this.bus.request(
      HandleReply,
      { ...reply, about, by: `slack:${source.user}` },
      PATIENTLY,
    );
    const { findingId = '', inForce, refusal } = handled;
    if (refusal) await this.tell(source, `${refusal}\n\nGive your verdict again to overrule that.`);
    const job = jobs.find(({ listed }) => listed.includes(findingId));
    if (job && inForce)
      await this.summaries.revise(job, ({ standings }) => ({
        standings: afterOpinion(standings, findingId, inForce),
      }));
    return handled;
  }

  /** The job of the clicked summary. If the user may not teach or the finding is not in it, tells them and returns undefined. */
  private async jobFor(click: Click): Promise<Job | undefined> {
    // A summary has no known `ts` for as long as Slack's answer to its post is missing.
    const job = (await this.jobs.list(click)).find(
      ({ summaryTs = click.messageTs, listed }) =>
        summaryTs === click.messageTs && listed.includes(click.findingId),
    );
    if (!this.mayTeach(click.user)) await this.tell(click, NOT_A_TEACHER);
    else if (job && isAllowedInChannel(this.settings.slack, job)) return job;
    else await this.tell(click, UNKNOWN_FINDING);
    return undefined;
  }

  private async tell(source: VerdictSource, words: string): Promise<void> {
    // A button outlives what is kept about its thread.
    await this.threads.recordMention(source);
    await this.slack.postEphemeral(source, source.user, renderSlackReply(words));
  }
}

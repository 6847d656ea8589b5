import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  digest,
  hasCode,
  PATIENTLY,
  PinPull,
  ReadPull,
  type InputOf,
  type PullChanged,
} from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { log } from '@precedent/telemetry';
import { Conversation } from '../conversation/conversation.service.js';
import { Outcomes } from '../conversation/outcomes.service.js';
import type { Visit } from '../conversation/visit.js';
import { Distilling } from '../learning/distilling.service.js';
import { Learner } from '../learning/learner.service.js';
import { ReviewStarter } from '../reviews/review-starter.service.js';
import { Watchlist } from '../repositories/watchlist.store.js';
import { Hindsight } from './hindsight.service.js';
import { PullStates, type PullState } from './pull-state.store.js';
import { wantsReview } from './wants-review.js';

/** The clock of the service that noticed a change may be behind this one's. */
const CLOCK_SKEW_MS = 2000;

/**
 * Reads a pull request from its host and does whatever is due. It keeps no account of which webhook said
 * what, so one that is lost, late, repeated or forged changes nothing but when it looks.
 */
@Injectable()
export class Reconciler {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly states: PullStates,
    private readonly watchlist: Watchlist,
    private readonly conversation: Conversation,
    private readonly outcomes: Outcomes,
    private readonly distilling: Distilling,
    private readonly starter: ReviewStarter,
    private readonly hindsight: Hindsight,
    private readonly learner: Learner,
  ) {}

  reconcile({ pull: ref, noticedAt }: InputOf<typeof PullChanged>): Promise<void> {
    return this.states.inTurn(ref, async () => {
      const state = await this.states.get(ref);
      if (state.lookedAt && Date.parse(state.lookedAt) > Date.parse(noticedAt) + CLOCK_SKEW_MS) return;
      const lookedAt = new Date().toISOString();

      const read = await this.bus.request(ReadPull, { ref }, PATIENTLY);
      const once = async (key: string, act: () => Promise<unknown>): Promise<void> => {
        if (state.handled.includes(key)) return;
        await act().catch((error: unknown) => {
          // It would fail the same way at every look, and hold up all that comes after it.
          if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) throw error;
          log.warn({ pull: keyOf(ref).join('/'), key, err: error }, 'Gave up on part of a discussion');
        });
        await this.states.note(ref, { handled: [key] });
      };
      const visit = { ...read, ref, handled: state.handled, once };
      await this.watchlist.add(ref);
      if (read.pull.state !== 'open') await this.watchlist.poll(ref, false);

      // Verdicts come first, so that they hold for this review. If memory is down, the review goes on.
      try {
        await this.outcomes.learn(visit);
        await this.conversation.handleMessages(visit);
      } finally {
        await this.review(visit, state);
      }
      await this.hindsight.learn(visit);
      // Where there is a review, learning begins when it ends, so as not to slow it.
      if (!(await this.states.get(ref)).requested) await this.learner.meet(ref, ref.number);
      await this.states.note(ref, { lookedAt });
    });
  }

  private async review(visit: Visit, state: PullState): Promise<void> {
    const { ref, scope, pull, discussion } = visit;
    const asks = await this.conversation.reviewRequests(visit);
    const unposted = state.requested?.unposted;
    const isDue = unposted === 'closed' || (unposted === 'no-model' && (await this.distilling.hasModel()));
    const counted = isDue ? { ...state, requested: undefined } : state;
    if (asks.length === 0 && !wantsReview(pull, counted, discussion.summaryHead, this.settings.hosts)) return;

    const change = await this.bus.request(PinPull, { ref, pull }, PATIENTLY);
    // The same if this is done again after a crash, and new if a force-push brings an old head back.
    const reviewId = digest([keyOf(ref), change.head, asks, state.requested?.reviewId]);
    const supersedes = state.requested?.head === change.head ? undefined : state.requested?.reviewId;
    await this.starter.start({ reviewId, scope, change, post: true, supersedes });
    await this.states.note(ref, {
      requested: { reviewId, head: change.head, target: pull.target.branch },
      handled: asks,
    });
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  digest,
  hasCode,
  ReviewRequested,
  ReviewSuperseded,
  type InputOf,
  type PullChanged,
} from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { keyOf } from '../hosts/addresses.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Conversation } from '../learning/conversation.service.js';
import { Distilling } from '../learning/distilling.service.js';
import { Outcomes } from '../learning/outcomes.service.js';
import { Watchlist } from '../sweep/watchlist.store.js';
import { lookAt, Looks, type Look } from './looks.js';
import { PullChanges } from './pull-changes.service.js';
import { PullStates, type PullState } from './pull-state.store.js';
import type { Visit } from './visit.js';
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
    private readonly hosts: Hosts,
    private readonly changes: PullChanges,
    private readonly states: PullStates,
    private readonly watchlist: Watchlist,
    private readonly conversation: Conversation,
    private readonly outcomes: Outcomes,
    private readonly distilling: Distilling,
    private readonly looks: Looks,
  ) {}

  reconcile({ pull: ref, noticedAt }: InputOf<typeof PullChanged>): Promise<void> {
    return this.states.inTurn(ref, async () => {
      const state = await this.states.get(ref);
      if (state.lookedAt && Date.parse(state.lookedAt) > Date.parse(noticedAt) + CLOCK_SKEW_MS) return;
      const lookedAt = new Date().toISOString();

      const host = await this.hosts.of(ref);
      this.looks.take(ref);
      const look = await lookAt(host, ref);
      const { pull, discussion } = look;
      const once = async (key: string, act: () => Promise<unknown>): Promise<void> => {
        if (state.handled.includes(key)) return;
        await act().catch((error: unknown) => {
          // It would fail the same way at every look, and hold up all that comes after it.
          if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) throw error;
          log.warn({ pull: keyOf(ref).join('/'), key, err: error }, 'Gave up on part of a discussion');
        });
        await this.states.note(ref, { handled: [key] });
      };
      const visit = {
        host,
        ref,
        scope: this.hosts.scopeOf(ref),
        pull,
        discussion,
        handled: state.handled,
        once,
      };
      await this.watchlist.add(ref);
      if (pull.state !== 'open') await this.watchlist.poll(ref, false);

      // Verdicts come first, so that they hold for this review. If memory is down, the review goes on.
      try {
        await this.outcomes.learn(visit);
        await this.conversation.hear(visit);
      } finally {
        await this.review(visit, state, look);
      }
      await this.states.note(ref, { lookedAt });
    });
  }

  private async review(visit: Visit, state: PullState, look: Look): Promise<void> {
    const { ref, scope, pull, discussion } = visit;
    const asks = (await this.conversation.reviewRequests(visit)).filter(
      (key) => !state.handled.includes(key),
    );
    const unposted = state.requested?.unposted;
    const isDue = unposted === 'closed' || (unposted === 'no-model' && (await this.distilling.hasModel()));
    const counted = isDue ? { ...state, requested: undefined } : state;
    if (asks.length === 0 && !wantsReview(pull, counted, discussion.summary?.head, this.settings.hosts))
      return;

    const change = await this.changes.pin(ref, pull);
    // The same if this is done again after a crash, and new if a force-push brings an old head back.
    const reviewId = digest([keyOf(ref), change.head, asks, state.requested?.reviewId]);
    this.looks.offer(ref, look);
    await this.bus.publish(ReviewRequested, { reviewId, scope, change, post: true }, reviewId);
    if (state.requested && state.requested.head !== change.head) {
      this.bus.signal(ReviewSuperseded, { reviewId: state.requested.reviewId });
    }
    await this.states.note(ref, {
      requested: { reviewId, head: change.head, target: pull.target.branch },
      handled: asks,
    });
  }
}

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelSettings } from '@precedent/config';
import type { Collection, Records } from '@precedent/records';
import { log } from '@precedent/telemetry';
import {
  Account,
  admission,
  NOTHING,
  settled,
  upToDate,
  type Amount,
  type Cap,
  type Hold,
} from './daily-account.js';
import { ModelFailure } from './failure.js';
import { costOf, OverBudget, worstCase } from './job-budget.js';
import { tokensUsed, type Model, type ModelReply, type ModelRequest, type Tokens } from './model.js';

const WAIT_MS = 250;
/** Added to the call's own timeout, for the writes around it and for clocks that differ. */
const GRACE_MS = 60_000;
/** Most answers fit in this, so a cap that has room for no more still lets a call be made. */
const SHORT_ANSWER_TOKENS = 8000;

export class OverDailyCap extends OverBudget {
  constructor({ unit, amount }: Cap, tokens?: Tokens) {
    const limit = unit === 'usd' ? `$${amount}` : `${amount.toLocaleString('en-US')} tokens`;
    super(
      'request',
      `This scope's daily cap of ${limit} has no room for another model call. ` +
        'It starts again at midnight UTC, or an operator can raise PRECEDENT_DAILY_CAP.',
      { tokens },
    );
  }
}

/** Holds one scope's calls to its cap. Each sets its worst case aside in Records first, so replicas agree. */
export class CappedModel implements Model {
  private readonly accounts: Collection<Account>;

  constructor(
    private readonly model: Model,
    private readonly settings: Pick<ModelSettings, 'price' | 'timeoutMs'>,
    records: Records,
    private readonly scope: string,
    private readonly cap: Cap,
  ) {
    this.accounts = records.collection({ name: 'spend', schema: Account });
  }

  async complete(request: ModelRequest, maxTokens: number, cancel?: AbortSignal): Promise<ModelReply> {
    for (const limit of new Set([maxTokens, Math.min(maxTokens, SHORT_ANSWER_TOKENS)])) {
      const worst = worstCase(tokensUsed(request, { blocks: [] }).input, limit);
      const id = await this.hold(this.amountOf(worst), cancel);
      if (id === undefined) continue;
      const reply = await this.spend(id, request, limit, cancel);
      if (reply.stop === 'cut-off' && limit < maxTokens)
        throw new OverDailyCap(this.cap, tokensUsed(request, reply));
      return reply;
    }
    log.warn({ scope: this.scope }, 'A daily cap refused a model call');
    throw new OverDailyCap(this.cap);
  }

  private async spend(
    id: string,
    request: ModelRequest,
    maxTokens: number,
    cancel?: AbortSignal,
  ): Promise<ModelReply> {
    let used: Tokens | undefined;
    try {
      const reply = await this.model.complete(request, maxTokens, cancel);
      used = tokensUsed(request, reply);
      return reply;
    } catch (error) {
      used = error instanceof ModelFailure ? error.details.tokens : undefined;
      throw error;
    } finally {
      await this.settle(id, used ? this.amountOf(used) : NOTHING);
    }
  }

  /** The hold's id, or undefined when the day has no room for it. */
  private async hold(wanted: Amount, cancel: AbortSignal | undefined): Promise<string | undefined> {
    const id = randomUUID();
    const isOurs = (hold: Hold): boolean => hold.id === id;
    for (;;) {
      cancel?.throwIfAborted();
      const now = Date.now();
      const hold = { ...wanted, id, until: now + this.settings.timeoutMs + GRACE_MS };
      const account = await this.accounts.update([this.scope], (stored) => {
        const current = upToDate(stored, now);
        const mayGo = !current.holds.some(isOurs) && admission(current, wanted, this.cap) === 'go';
        return mayGo ? { ...current, holds: [...current.holds, hold] } : current;
      });
      if (account.holds.some(isOurs)) return id;
      if (admission(account, wanted, this.cap) === 'refuse') return undefined;
      await sleep(WAIT_MS * (0.5 + Math.random()));
    }
  }

  /** An answer that has been paid for is not thrown away over this: the hold lapses, and is booked in full. */
  private async settle(id: string, used: Amount): Promise<void> {
    await this.accounts
      .update([this.scope], (account) => account && settled(account, id, used))
      .catch((error: unknown) => {
        log.warn({ err: error }, 'A model call was not booked, so its worst case will count');
      });
  }

  private amountOf(tokens: Tokens): Amount {
    const { price } = this.settings;
    return {
      usd: price ? costOf(tokens, price) : 0,
      tokens: tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite,
    };
  }
}

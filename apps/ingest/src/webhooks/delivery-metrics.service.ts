import { Injectable } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import { HOSTS } from '@precedent/hosts';
import { asService, counter, durations, inSpan, log, secondsSince } from '@precedent/telemetry';
import { Refusal, STATUS, type Outcome } from './outcome.js';

/** Each has its path under `/webhooks`. */
export const SENDERS = [...HOSTS.map(({ name }) => name), 'slack'];

const countDelivery = counter(
  'precedent_webhooks_total',
  'Webhook deliveries, by host and by what became of them.',
  ['host', 'outcome'],
);
const timeDelivery = durations('precedent_webhook_seconds', 'The time to verify and store a delivery.', []);

export interface Result {
  readonly outcome: Outcome;
  readonly pull?: PullRef;
  /** Of an item in Slack's inbox. */
  readonly key?: string;
  /** Why it was refused. */
  readonly message?: string;
  /** What the sender is waiting to be told, where that is more than "received". */
  readonly reply?: Readonly<Record<string, unknown>>;
}

/** Traces, counts and logs what becomes of each delivery. */
@Injectable()
export class DeliveryMetrics {
  constructor() {
    countDelivery.expect({ host: SENDERS, outcome: Object.keys(STATUS) });
  }

  /** A `Refusal` becomes a result. */
  count(host: string, take: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    return asService('ingest', () =>
      inSpan('webhook', { 'precedent.host': host }, async (span) => {
        const result = await take().catch((error: unknown): Result => {
          if (error instanceof Refusal) return { outcome: error.outcome, message: error.message };
          throw error;
        });
        const { outcome, pull, key, message } = result;
        span.setAttribute('precedent.outcome', outcome);
        countDelivery({ host, outcome });
        timeDelivery({}, secondsSince(start));
        const level = message ? 'warn' : (pull ?? key) ? 'info' : 'debug';
        log[level]({ host, outcome, pull, key, reason: message }, 'Webhook');
        return result;
      }),
    );
  }
}

import { Injectable } from '@nestjs/common';
import { HostName, type PullRef } from '@precedent/contracts';
import { inSpan, log } from '@precedent/telemetry';
import { Counter, Registry } from '@prometheus-io/client';
import { Refusal, STATUS, type Outcome } from './outcome.js';

const SENDERS = [...HostName.options, 'slack'] as const;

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
export class Tally {
  private readonly received: Counter<'host' | 'outcome'>;

  constructor(metrics: Registry) {
    this.received = new Counter({
      name: 'precedent_webhooks_total',
      help: 'Webhook deliveries, by host and by what became of them.',
      labelNames: ['host', 'outcome'],
      registers: [metrics],
    });
    // A series that starts at 1 shows no increase, and an alert would miss it.
    for (const host of SENDERS) {
      for (const outcome of Object.keys(STATUS)) this.received.inc({ host, outcome }, 0);
    }
  }

  /** A `Refusal` becomes a result. */
  count(host: (typeof SENDERS)[number], take: () => Promise<Result>): Promise<Result> {
    return inSpan('webhook', { 'precedent.service': 'ingest', 'precedent.host': host }, async (span) => {
      const result = await take().catch((error: unknown): Result => {
        if (error instanceof Refusal) return { outcome: error.outcome, message: error.message };
        throw error;
      });
      const { outcome, pull, key, message } = result;
      span.setAttribute('precedent.outcome', outcome);
      this.received.inc({ host, outcome });
      const level = message ? 'warn' : (pull ?? key) ? 'info' : 'debug';
      log[level]({ host, outcome, pull, key, reason: message }, 'Webhook');
      return result;
    });
  }
}

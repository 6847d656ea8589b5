import type { Subject } from '@precedent/contracts';
import type { Subscription } from './bus.js';

/** An event's handler may still make requests, and either may still send signals. */
const CLOSING_ORDER: readonly Subject['kind'][] = ['event', 'request', 'signal'];

/** Subscriptions that close together. Each closes once, however often it is asked to. */
export class Subscriptions implements Subscription {
  private readonly open = new Map<Subscription, Subject['kind']>();

  add(kind: Subject['kind'], subscription: Subscription): Subscription {
    let closing: Promise<void> | undefined;
    const once: Subscription = {
      close: () => (closing ??= subscription.close().finally(() => this.open.delete(once))),
    };
    this.open.set(once, kind);
    return once;
  }

  async close(): Promise<void> {
    for (const turn of CLOSING_ORDER) {
      const due = [...this.open].filter(([, kind]) => kind === turn);
      await Promise.all(due.map(([subscription]) => subscription.close()));
    }
  }
}

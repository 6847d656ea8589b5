import { AsyncLocalStorage } from 'node:async_hooks';
import { PrecedentError } from '@precedent/contracts';

/** The host will take no more for now, or what is left of its quota is kept for live reviews. */
export class Throttled extends PrecedentError {
  constructor(
    host: string,
    readonly until: Date,
  ) {
    super('unavailable', `The rate limit of ${host} allows no more until ${until.toISOString()}.`);
  }
}

const background = new AsyncLocalStorage<true>();

/** Requests made within `work` give way to live reviews: they never wait, and leave part of the quota unused. */
export function inBackground<T>(work: () => Promise<T>): Promise<T> {
  return background.run(true, work);
}

export function isBackground(): boolean {
  return background.getStore() ?? false;
}

import { LRUCache } from 'lru-cache';

const MAX_RUNS = 1000;
const MAX_EVENTS = 200;

/** What this replica has heard of recent runs. Every replica hears every signal, unless one is lost. */
export class Feed<T> {
  private readonly heard = new LRUCache<string, T[]>({ max: MAX_RUNS });
  private readonly waiting = new Set<{ readonly id: string; readonly wake: () => void }>();

  constructor(private readonly pollMs = 2000) {}

  add(id: string, event: T): void {
    this.heard.set(id, [...(this.heard.get(id) ?? []), event].slice(-MAX_EVENTS));
    this.wake(id);
  }

  /** Makes its followers check now whether the run has ended. */
  wake(id: string): void {
    for (const follower of this.waiting) if (follower.id === id) follower.wake();
  }

  /** What was heard so far, then the rest. The end comes from `ending`, which is asked even when all is silent. */
  async *follow(id: string, signal: AbortSignal, ending: () => Promise<T | undefined>): AsyncIterable<T> {
    let last: T | undefined;
    while (!signal.aborted) {
      using news = this.expect(id, signal);
      const end = await ending();
      const events = this.heard.get(id) ?? [];
      yield* events.slice(last === undefined ? 0 : events.indexOf(last) + 1);
      last = events.at(-1);
      if (end !== undefined) {
        yield end;
        return;
      }
      await news.arrived;
    }
  }

  private expect(id: string, signal: AbortSignal): Disposable & { readonly arrived: Promise<unknown> } {
    const { promise: arrived, resolve } = Promise.withResolvers<undefined>();
    const wake = (): void => {
      resolve(undefined);
    };
    const [follower, timer] = [{ id, wake }, setTimeout(wake, this.pollMs)];
    this.waiting.add(follower);
    signal.addEventListener('abort', wake);
    return {
      arrived,
      [Symbol.dispose]: () => {
        clearTimeout(timer);
        this.waiting.delete(follower);
        signal.removeEventListener('abort', wake);
      },
    };
  }
}

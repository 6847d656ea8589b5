import type { OutputOf, PullRef, ReadPull } from '@precedent/contracts';

/** One look at a pull request, as the host showed it just now. */
export interface Visit extends OutputOf<typeof ReadPull> {
  readonly ref: PullRef;
  /** The keys that earlier looks have dealt with, oldest first. */
  readonly handled: readonly string[];
  /** Runs `act` unless it has been done under this key. A crash may repeat it, so it must be safe to. */
  once(key: string, act: () => Promise<unknown>): Promise<void>;
}

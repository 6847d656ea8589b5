import type { PullRef, Scope } from '@precedent/contracts';
import type { Host, Pull } from '../hosts/host.js';
import type { Discussion } from './discussion.js';

/** One look at a pull request, as the host showed it just now. */
export interface Visit {
  readonly host: Host;
  readonly ref: PullRef;
  readonly scope: Scope;
  readonly pull: Pull;
  readonly discussion: Discussion;
  /** The keys that earlier looks have dealt with, oldest first. */
  readonly handled: readonly string[];
  /** Runs `act` unless it has been done under this key. A crash may repeat it, so it must be safe to. */
  once(key: string, act: () => Promise<unknown>): Promise<void>;
}

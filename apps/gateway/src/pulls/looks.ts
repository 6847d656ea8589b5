import { Injectable } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import { keyOf } from '../hosts/addresses.js';
import type { Host, Pull } from '../hosts/host.js';
import { Discussion } from './discussion.js';

/** After a long fetch, or a wait in the queue, the review asks the host again. */
const FRESH_MS = 1500;

/** What the host says of a pull request. */
export interface Look {
  readonly pull: Pull;
  readonly discussion: Discussion;
  readonly at: number;
}

export async function lookAt(host: Host, ref: PullRef): Promise<Look> {
  const at = performance.now();
  const [pull, discussion] = await Promise.all([host.pull(ref), Discussion.read(host, ref)]);
  return { pull, discussion, at };
}

/** Lets a review reuse the pull request that was just read, to save calls to the host. Posting always reads afresh. */
@Injectable()
export class Looks {
  private readonly offered = new Map<string, Look>();

  offer(ref: PullRef, look: Look): void {
    const key = nameOf(ref);
    this.offered.set(key, look);
    setTimeout(() => this.offered.get(key) === look && this.offered.delete(key), FRESH_MS).unref();
  }

  /** Gives it once. Whoever learns or causes something newer takes it too, and throws it away. */
  take(ref: PullRef): Look | undefined {
    const look = this.offered.get(nameOf(ref));
    this.offered.delete(nameOf(ref));
    return look && performance.now() - look.at < FRESH_MS ? look : undefined;
  }
}

const nameOf = (ref: PullRef): string => keyOf(ref).join('/');

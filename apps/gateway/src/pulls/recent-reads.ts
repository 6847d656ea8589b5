import { Injectable } from '@nestjs/common';
import type { PullRef } from '@precedent/contracts';
import { keyOf, type Host, type Pull } from '@precedent/hosts';
import { Discussion } from './discussion.js';

/** After a long fetch, or a wait in the queue, the review asks the host again. */
const FRESH_MS = 1500;

/** What the host says of a pull request. */
export interface PullRead {
  readonly pull: Pull;
  readonly discussion: Discussion;
  readonly at: number;
}

export async function readPull(host: Host, ref: PullRef): Promise<PullRead> {
  const at = performance.now();
  const [pull, discussion] = await Promise.all([host.pull(ref), Discussion.read(host, ref)]);
  return { pull, discussion, at };
}

/** Lets a review reuse the pull request that was just read, to save calls to the host. Posting always reads afresh. */
@Injectable()
export class RecentReads {
  private readonly kept = new Map<string, PullRead>();

  keep(ref: PullRef, read: PullRead): void {
    const key = nameOf(ref);
    this.kept.set(key, read);
    setTimeout(() => this.kept.get(key) === read && this.kept.delete(key), FRESH_MS).unref();
  }

  /** Gives it once. A write or a newer read calls this too, to discard it. */
  take(ref: PullRef): PullRead | undefined {
    const read = this.kept.get(nameOf(ref));
    this.kept.delete(nameOf(ref));
    return read && performance.now() - read.at < FRESH_MS ? read : undefined;
  }
}

const nameOf = (ref: PullRef): string => keyOf(ref).join('/');

import { Injectable } from '@nestjs/common';
import type { ReviewEvent } from '@precedent/api';
import { Bus, type DeadLetter } from '@precedent/bus';
import {
  DistillationRequested,
  GetReview,
  hasCode,
  NO_USAGE,
  ReviewRequested,
  type DistillationProgressed,
  type InputOf,
  type ReviewProgressed,
  type Scope,
} from '@precedent/contracts';
import { Feed } from './feed.js';
import { Runs, type Run, type RunKey } from './runs.store.js';

type Distilled = InputOf<typeof DistillationProgressed>;

const LETTERS_FRESH_MS = 10_000;
const EXPIRED = 'Nothing was heard of its end for a day.';
const SILENT_MINUTES = 20;
const SILENT = `Nothing was heard of it for ${SILENT_MINUTES} minutes. It may have ended, or be waiting its turn.`;

/** Turns signals into streams. Signals may be lost, so the end is read from what is stored. */
@Injectable()
export class Progress {
  private readonly stages = new Feed<ReviewEvent>();
  private readonly distilled = new Feed<Distilled>();
  private letters: { readonly at: number; readonly all: Promise<DeadLetter[]> } | undefined;

  constructor(
    private readonly bus: Bus,
    private readonly runs: Runs,
  ) {}

  reviewProgressed({ reviewId, stage, detail }: InputOf<typeof ReviewProgressed>): void {
    if (stage === 'done') this.stages.wake(reviewId);
    else this.stages.add(reviewId, { type: 'stage', stage, detail, at: new Date().toISOString() });
  }

  async distillationProgressed(progress: Distilled): Promise<void> {
    const { runId, finished } = progress;
    if (finished) {
      await this.runs.note(['distillation', runId], { outcome: progress });
      this.distilled.wake(runId);
    } else {
      this.distilled.add(runId, progress);
    }
  }

  async abandoned(letter: DeadLetter): Promise<void> {
    const key = runOf(letter);
    if (!key) return;
    await this.runs.note(key, { failure: letter.message });
    (key[0] === 'review' ? this.stages : this.distilled).wake(key[1]);
  }

  ofReview(reviewId: string, signal: AbortSignal): AsyncIterable<ReviewEvent> {
    return this.stages.follow(reviewId, signal, async () => {
      // In this order, since a run is removed once its review is stored.
      const run = await this.runs.get(['review', reviewId]);
      try {
        return { type: 'done', status: (await this.bus.request(GetReview, { reviewId })).status };
      } catch (error) {
        if (hasCode(error, 'unavailable')) return undefined;
        if (!hasCode(error, 'not-found')) throw error;
      }
      const failure = await this.failureOf(reviewId, run);
      return failure === undefined
        ? undefined
        : { type: 'failed', message: `The review broke off: ${failure}` };
    });
  }

  /** Only a signal tells of its end, so a long silence has to count as one. */
  async *ofDistillation(runId: string, scope: Scope, signal: AbortSignal): AsyncIterable<Distilled> {
    const checks = { active: 0, refused: 0, waiting: 0 };
    const counts = { read: 0, left: 0, learned: 0, merged: 0, superseded: 0 };
    let last: Distilled = { scope, runId, finished: false, ...counts, checks, usage: NO_USAGE };
    let heardAt = Date.now();
    const ending = async (): Promise<Distilled | undefined> => {
      const run = await this.runs.get(['distillation', runId]);
      if (run?.outcome) return run.outcome;
      const failure = await this.failureOf(runId, run);
      if (failure === undefined && Date.now() - heardAt < SILENT_MINUTES * 60_000) return undefined;
      const problem = failure === undefined ? SILENT : `Distilling broke off: ${failure}`;
      // How many are left is not known, only that it may not be none.
      return { ...last, finished: true, left: Math.max(1, last.left), problem };
    };
    for await (last of this.distilled.follow(runId, signal, ending)) {
      heardAt = Date.now();
      yield last;
    }
  }

  private async failureOf(id: string, run: Run | undefined): Promise<string | undefined> {
    if (!run) return EXPIRED;
    if (run.failure !== undefined) return run.failure;
    if (!this.letters || Date.now() - this.letters.at > LETTERS_FRESH_MS)
      this.letters = { at: Date.now(), all: this.bus.deadLetters().catch(() => []) };
    return (await this.letters.all).find((letter) => runOf(letter)?.[1] === id)?.message;
  }
}

function runOf({ subject, payload }: DeadLetter): RunKey | undefined {
  const id = /"(?:reviewId|runId)":"([^"]+)"/.exec(payload)?.[1];
  if (id === undefined) return undefined;
  if (subject === ReviewRequested.name) return ['review', id];
  return subject === DistillationRequested.name ? ['distillation', id] : undefined;
}

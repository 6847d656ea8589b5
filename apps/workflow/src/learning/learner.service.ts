import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  digest,
  hasCode,
  LearningRequested,
  MaterialKept,
  SourcesRead,
  UpkeepRequested,
  type PullRef,
  type RepositoryRef,
  type Scope,
} from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import { firstRunOf, LearningRuns, type RunRef, type Source } from './learning-runs.store.js';

/** Longer than any rate limit. A run that is silent for so long has lost its event, as in a restore. */
const STALLED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Starts the learning that nobody asks for, and moves each run on as its sources are read. */
@Injectable()
export class Learner {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    private readonly runs: LearningRuns,
  ) {}

  /** Learns a repository, once. The first pull request that is given gets the report. */
  async meet(repository: RepositoryRef, reportIn?: number): Promise<void> {
    if (!this.learnsUnasked) return;
    const ref = firstRunOf(repository);
    let run = await this.runs.get(ref);
    if (run?.stage === 'reported') return;
    if (run && run.reportIn === undefined && reportIn !== undefined)
      run = await this.runs.note(ref, () => ({ reportIn }));

    const eventId = digest([ref.runId, run?.updatedAt]);
    if (run?.stage === 'distilled') await this.bus.publish(SourcesRead, ref, eventId);
    else if (!run || Date.now() - Date.parse(run.updatedAt) > STALLED_AFTER_MS)
      await this.bus.publish(LearningRequested, { ...ref, reportIn }, eventId);
  }

  async keepCurrent(merged: PullRef): Promise<void> {
    const runId = digest(['merged', keyOf(merged)]);
    if (this.learnsUnasked) await this.bus.publish(UpkeepRequested, { repository: merged, runId }, runId);
  }

  /**
   * Takes one step through a source. `step` answers whether it was the last. A source that would fail the same way
   * every time is given up, so that it does not hold up the others.
   */
  async read(ref: RunRef, scope: Scope, source: Source, step: () => Promise<boolean>): Promise<void> {
    const isDone = await step().catch(async (error: unknown) => {
      if (!hasCode(error, 'invalid-input', 'not-found', 'too-large')) throw error;
      log.warn({ scope, source, err: error }, 'Gave up learning from a source');
      await this.runs.note(ref, ({ failed }) => ({ failed: [...new Set([...failed, source])] }));
      return true;
    });
    if (!isDone) return;
    const run = await this.runs.note(ref, ({ pending }) => ({
      pending: pending.filter((one) => one !== source),
    }));
    const eventId = digest([ref.runId, source]);
    if (!run) await this.bus.publish(MaterialKept, { scope }, eventId);
    else if (run.pending.length === 0) await this.bus.publish(SourcesRead, ref, eventId);
  }

  private get learnsUnasked(): boolean {
    return this.runtime.isServer && this.settings.hosts.learnFirstUsd > 0;
  }
}

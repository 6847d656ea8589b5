import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { CloseChange, DistillationProgressed, Scope } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';

const KEEP_MS = 24 * 3_600_000;

export type RunKey = readonly [kind: 'review' | 'distillation', id: string];

const Run = z.object({
  scope: Scope,
  /** The patch that the gateway keeps for it. */
  patchId: z.string().optional(),
  /** Why a service gave up on it. */
  failure: z.string().optional(),
  /** How a distillation ended, which is stored nowhere else. */
  outcome: DistillationProgressed.input.optional(),
  expiresAt: z.number(),
});
export type Run = z.infer<typeof Run>;

export const RUNS: RecordKind<Run> = { name: 'console-run', schema: Run, backup: 'transient' };

/** Work that the console started, so that any replica knows who may watch it and what to clear up after it. */
@Injectable()
export class Runs {
  private readonly runs: Collection<Run>;

  constructor(
    records: Records,
    private readonly bus: Bus,
  ) {
    this.runs = records.collection(RUNS);
  }

  begin(key: RunKey, run: Pick<Run, 'scope' | 'patchId'>): Promise<void> {
    return this.runs.put(key, { ...run, expiresAt: Date.now() + KEEP_MS });
  }

  get(key: RunKey): Promise<Run | undefined> {
    return this.runs.get(key);
  }

  /** Does nothing for work that began elsewhere. */
  async note(key: RunKey, news: Pick<Run, 'failure' | 'outcome'>): Promise<void> {
    await this.runs.update(key, (run) => run && { ...run, ...news });
  }

  async end(key: readonly string[]): Promise<void> {
    const run = await this.runs.get(key);
    if (run?.patchId)
      await this.bus.request(CloseChange, { change: { kind: 'patch', patchId: run.patchId } });
    if (run) await this.runs.delete(key);
  }

  async deleteExpired(): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.runs.list())) {
      if (value.expiresAt <= Date.now()) await this.end(key);
    }
  }
}

import { Injectable } from '@nestjs/common';
import { digest, NO_USAGE, Usage, type RepositoryRef } from '@precedent/contracts';
import { keyOf } from '@precedent/hosts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';

const Source = z.enum(['documents', 'history', 'threads']);
export type Source = z.infer<typeof Source>;

const LearningRun = z.object({
  stage: z.enum(['reading', 'distilled', 'reported']),
  /** The pull request on which to say what was learned and spent. */
  reportIn: z.int().optional(),
  updatedAt: z.iso.datetime(),
  /** The sources that it is still reading, and those that it gave up on. */
  pending: z.array(Source),
  failed: z.array(Source),
  documents: z.int(),
  /** Reverts and fixes. */
  commits: z.int(),
  pulls: z.int(),
  threads: z.int(),
  lessons: z.int(),
  /** How many memories still wait for a model. */
  left: z.int(),
  usage: Usage,
});
export type LearningRun = z.infer<typeof LearningRun>;

export const LEARNING_RUNS: RecordKind<LearningRun> = {
  name: 'learning-runs',
  schema: LearningRun,
  backup: 'bookkeeping',
};

export interface RunRef {
  readonly repository: RepositoryRef;
  readonly runId: string;
}

/** The one run that a server starts by itself. */
export function firstRunOf({ host, owner, name }: RepositoryRef): RunRef {
  const repository = { host, owner, name };
  return { repository, runId: digest(['first', keyOf(repository)]) };
}

export function isFirstRun({ repository, runId }: RunRef): boolean {
  return runId === firstRunOf(repository).runId;
}

/** How far each run of learning has come, and what it has spent, so that a restart repeats neither. */
@Injectable()
export class LearningRuns {
  private readonly runs: Collection<LearningRun>;

  constructor(records: Records) {
    this.runs = records.collection(LEARNING_RUNS);
  }

  get(ref: RunRef): Promise<LearningRun | undefined> {
    return this.runs.get(keyOfRun(ref));
  }

  async begin(ref: RunRef, reportIn: number | undefined): Promise<void> {
    const updatedAt = new Date().toISOString();
    const fresh: LearningRun = {
      ...{ stage: 'reading', reportIn, updatedAt, pending: Source.options, failed: [], usage: NO_USAGE },
      ...{ documents: 0, commits: 0, pulls: 0, threads: 0, lessons: 0, left: 0 },
    };
    await this.runs.update(keyOfRun(ref), (run = fresh) => ({ ...run, updatedAt }));
  }

  /** Undefined for work that is part of no run, such as the history that is read after a merge. */
  note(ref: RunRef, change: (run: LearningRun) => Partial<LearningRun>): Promise<LearningRun | undefined> {
    const updatedAt = new Date().toISOString();
    return this.runs.update(keyOfRun(ref), (run) => run && { ...run, ...change(run), updatedAt });
  }
}

function keyOfRun({ repository, runId }: RunRef): string[] {
  return [...keyOf(repository), digest([runId])];
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  DistilLessons,
  GetLessonPairs,
  GetUnreadMaterial,
  PATIENTLY,
  PrecedentError,
  RelateLessons,
  StoreLessons,
  StoreRelations,
  type InputOf,
  type LessonPairs,
  type OutputOf,
} from '@precedent/contracts';
import type { DistillationRun } from './distillation-run.js';

/** The model could not take a batch whole. */
export class BatchTooLarge extends PrecedentError {
  constructor(message: string) {
    super('unavailable', message);
  }
}

/** Carries one batch from memory to the model, and the model's answer back. */
@Injectable()
export class LessonDistiller {
  constructor(private readonly bus: Bus) {}

  /** Has the model write the lessons that some material holds. */
  async read(run: DistillationRun, ids: string[]): Promise<void> {
    const { scope, ignore } = run;
    const { versions, ...given } = await this.bus.request(GetUnreadMaterial, { scope, ignore, ids });
    if (given.material.length === 0) return;
    const question = { scope, ...given, costUsd: run.allowance() };
    const { lessons, model, ...call } = await this.bus.request(DistilLessons, question, PATIENTLY);
    chargeAndCheck(run, call);
    const { learned } = await this.bus.request(StoreLessons, { scope, versions, lessons, model }, PATIENTLY);
    run.counts.learned += learned;
  }

  /** Has the model say which of some new lessons repeat, overlap or contradict their nearest. */
  async relate(run: DistillationRun, batch: string[]): Promise<void> {
    const { scope } = run;
    const { ids, ...given } = await this.bus.request(GetLessonPairs, { scope, ids: batch }, PATIENTLY);
    const answer = given.pairs.length > 0 ? await this.relationsOf(run, given) : undefined;
    const { merged, superseded } = await this.bus.request(StoreRelations, { scope, ids, answer }, PATIENTLY);
    run.counts.merged += merged;
    run.counts.superseded += superseded;
  }

  private async relationsOf(
    run: DistillationRun,
    given: LessonPairs,
  ): Promise<InputOf<typeof StoreRelations>['answer']> {
    const question = { scope: run.scope, ...given, costUsd: run.allowance() };
    const { relations, model, ...call } = await this.bus.request(RelateLessons, question, PATIENTLY);
    chargeAndCheck(run, call);
    return { relations, model };
  }
}

/** A call with no usable answer counts against the budget too. */
function chargeAndCheck(
  run: DistillationRun,
  { usage, failure }: Pick<OutputOf<typeof DistilLessons>, 'usage' | 'failure'>,
): void {
  run.spend(usage);
  if (failure?.isTooMuch) throw new BatchTooLarge(failure.message);
  if (failure) throw new PrecedentError('unavailable', failure.message);
}

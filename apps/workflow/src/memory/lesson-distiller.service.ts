import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  DistilLessons,
  GetLessonPairs,
  GetUnreadMaterial,
  PATIENTLY,
  RelateLessons,
  StoreLessons,
  StoreRelations,
  type InputOf,
  type Memory,
} from '@precedent/contracts';
import type { DistillationRun } from './distillation-run.js';

/** Carries one batch from memory to the model, and the model's answer back. */
@Injectable()
export class LessonDistiller {
  constructor(private readonly bus: Bus) {}

  /** Has the model write the lessons that some material holds. */
  async read(run: DistillationRun, ids: string[]): Promise<void> {
    const { scope, ignore } = run;
    const { mission, material, versions } = await this.bus.request(GetUnreadMaterial, { scope, ignore, ids });
    if (material.length === 0) return;
    const question = { scope, mission, material, costUsd: run.allowance() };
    const { lessons, model, usage } = await this.bus.request(DistilLessons, question, PATIENTLY);
    run.spend(usage);
    const { learned } = await this.bus.request(StoreLessons, { scope, versions, lessons, model }, PATIENTLY);
    run.counts.learned += learned;
  }

  /** Has the model say which of some new lessons repeat or contradict their nearest. */
  async relate(run: DistillationRun, batch: string[]): Promise<void> {
    const { scope, ignore } = run;
    const { ids, pairs } = await this.bus.request(GetLessonPairs, { scope, ignore, ids: batch }, PATIENTLY);
    const relations = pairs.length > 0 ? await this.relationsOf(run, pairs) : [];
    const { merged, superseded } = await this.bus.request(
      StoreRelations,
      { scope, ids, relations },
      PATIENTLY,
    );
    run.counts.merged += merged;
    run.counts.superseded += superseded;
  }

  private async relationsOf(
    run: DistillationRun,
    pairs: [Memory, Memory][],
  ): Promise<InputOf<typeof StoreRelations>['relations']> {
    const question = { scope: run.scope, pairs, costUsd: run.allowance() };
    const { relations, model, usage } = await this.bus.request(RelateLessons, question, PATIENTLY);
    run.spend(usage);
    return pairs.map(([one, other], at) => ({
      pair: [one.id, other.id],
      relation: relations[at] ?? 'unrelated',
      model,
    }));
  }
}

import { Injectable } from '@nestjs/common';
import { Settings } from '@precedent/config';
import type { Scope } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';

const DaySpend = z.object({ day: z.iso.date(), usd: z.number() });
type DaySpend = z.infer<typeof DaySpend>;

export const LEARNING_SPEND: RecordKind<DaySpend> = {
  name: 'learning-spend',
  schema: DaySpend,
  backup: 'bookkeeping',
};

/** What a server may spend in one UTC day on learning that nobody asked for, in each scope. */
@Injectable()
export class DailyBudget {
  private readonly spend: Collection<DaySpend>;

  constructor(
    private readonly settings: Settings,
    records: Records,
  ) {
    this.spend = records.collection(LEARNING_SPEND);
  }

  /** What is left for work that may use this share of the day's budget. */
  async left(scope: Scope, share = 1): Promise<number> {
    return this.settings.hosts.learnDailyUsd * share - spentOn(today(), await this.spend.get([scope]));
  }

  async charge(scope: Scope, usd: number): Promise<void> {
    const day = today();
    if (usd > 0) await this.spend.update([scope], (known) => ({ day, usd: spentOn(day, known) + usd }));
  }
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}

function spentOn(day: string, spend: DaySpend | undefined): number {
  return spend?.day === day ? spend.usd : 0;
}

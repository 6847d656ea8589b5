import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  AssessFragility,
  ConsultHistory,
  CopyHistory,
  LearnHistory,
  ListMemories,
  type InputOf,
  type Memory,
  type OutputOf,
} from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { Commits } from './commits.js';
import { HistoryChecker } from './history-checker.service.js';
import { MinedHistoryStore } from './mined-history.store.js';
import { Miner } from './mining/miner.service.js';
import { withIncidents } from './trends/incidents.js';
import { TrendReader } from './trends/trend-reader.service.js';

@Controller()
export class HistoryController {
  constructor(
    private readonly bus: Bus,
    private readonly miner: Miner,
    private readonly checker: HistoryChecker,
    private readonly trends: TrendReader,
    private readonly store: MinedHistoryStore,
  ) {}

  @MessagePattern(CopyHistory.name)
  async copy(@Payload() { from, to }: InputOf<typeof CopyHistory>): Promise<OutputOf<typeof CopyHistory>> {
    await this.store.copy(from, to);
    return {};
  }

  @MessagePattern(LearnHistory.name)
  learn(@Payload() input: InputOf<typeof LearnHistory>): Promise<OutputOf<typeof LearnHistory>> {
    return this.miner.step(input);
  }

  @MessagePattern(ConsultHistory.name)
  consult(@Payload() input: InputOf<typeof ConsultHistory>): Promise<OutputOf<typeof ConsultHistory>> {
    return this.checker.consult(input);
  }

  @MessagePattern(AssessFragility.name)
  async fragility(
    @Payload() { scope, change, paths, useMemory, committed }: InputOf<typeof AssessFragility>,
  ): Promise<OutputOf<typeof AssessFragility>> {
    const [{ fragile }, incidents] = await Promise.all([
      this.trends.read(new Commits(this.bus, scope, change)),
      useMemory ? this.incidents(scope, committed) : [],
    ]);
    const wanted = new Set(paths);
    return { fragile: withIncidents(fragile, incidents).filter(({ path }) => wanted.has(path)) };
  }

  /** Empty when memory is down: the reasons from git are still useful, and the review reports the outage. */
  private async incidents(scope: string, committed: string | undefined): Promise<Memory[]> {
    try {
      const wanted = { scope, committed, kind: 'incident', status: 'active', limit: 1000 } as const;
      return (await this.bus.request(ListMemories, wanted)).memories;
    } catch (error) {
      log.warn({ error }, 'Incidents could not be read');
      return [];
    }
  }
}

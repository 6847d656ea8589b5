import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { DistillationRequested, GetModel, type Scope } from '@precedent/contracts';

@Injectable()
export class Distilling {
  constructor(private readonly bus: Bus) {}

  async hasModel(): Promise<boolean> {
    return (await this.bus.request(GetModel, {})).model !== null;
  }

  /** With no model, what was retained waits for one. */
  async request(scope: Scope, only?: string): Promise<void> {
    const runId = randomUUID();
    if (await this.hasModel()) await this.bus.publish(DistillationRequested, { scope, runId, only }, runId);
  }
}

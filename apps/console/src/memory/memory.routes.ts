import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { DistillationRequested, GetFinding, GetModel, PrecedentError } from '@precedent/contracts';
import { RepositoryAccess } from '../access/repository-access.service.js';
import { answer, stream, type Endpoint, type RouteGroup } from '../api/endpoint.js';
import { BusForwarder } from '../api/forwarder.service.js';
import { Progress } from '../runs/progress.service.js';
import { Runs } from '../runs/runs.store.js';

/** The routes of memory that need more than their `scope` checked. The rest are forwarded as they are. */
@Injectable()
export class MemoryRoutes implements RouteGroup {
  constructor(
    private readonly bus: Bus,
    private readonly forward: BusForwarder,
    private readonly repositories: RepositoryAccess,
    private readonly runs: Runs,
    private readonly progress: Progress,
  ) {}

  endpoints(): Endpoint[] {
    const { bus, forward, repositories } = this;
    return [
      forward.guarded('POST /findings/{findingId}/verdict', ({ findingId }, caller) =>
        caller.find('finding', bus.request(GetFinding, { findingId })),
      ),
      forward.guarded('GET /playbook', ({ scope, people }, caller) => {
        if (people) caller.requireRole(scope, 'operator');
      }),
      forward.guarded('POST /people/forget', (_, caller) => {
        caller.requireRoleEverywhere();
      }),
      // It reads nothing but the rules that it is sent.
      forward.guarded('POST /checks/validate', () => undefined),
      forward.guarded('POST /checks/test', ({ code }, caller) => repositories.requireRole(caller, code)),
      forward.guarded('POST /learning/documents', ({ from }, caller) =>
        repositories.requireRole(caller, from),
      ),
      forward.guarded('POST /learning/outdated', ({ from }, caller) =>
        repositories.requireRole(caller, from),
      ),
      forward.guarded('POST /learning/pin', ({ from }, caller) => repositories.requireRole(caller, from)),
      forward.guarded('POST /learning/history', ({ change }, caller) =>
        repositories.requireRoleForChange(caller, change),
      ),
      forward.guarded('POST /learning/threads', ({ repository }, caller) =>
        repositories.requireRole(caller, repository),
      ),

      answer('POST /distillations', async (wanted, caller) => {
        await repositories.requireRole(caller, wanted.code);
        if ((await bus.request(GetModel, {})).model === null)
          throw new PrecedentError('invalid-input', 'Distilling needs a model, and the server has none.');
        const runId = randomUUID();
        await this.runs.begin(['distillation', runId], { scope: wanted.scope });
        await bus.publish(DistillationRequested, { ...wanted, runId }, runId);
        return { id: runId };
      }),
      stream('GET /distillations/{id}/events', async ({ id }, caller) => {
        const { scope } = await caller.find('distillation', this.runs.get(['distillation', id]));
        return (signal) => this.progress.ofDistillation(id, scope, signal);
      }),
    ];
  }
}

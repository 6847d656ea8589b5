import { Settings } from '@precedent/config';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { MemoryWorkflowModule } from '../../src/memory/memory-workflow.module.js';

export const scope = 'example.com/shop/api';

export const memoryOf = (fields = {}) => ({
  ...{ id: 'l-1', scope, kind: 'rule', status: 'active', title: 'Mutexes', text: 'Release every mutex.' },
  ...{ createdAt: '2026-01-01T00:00:00.000Z', lessons: [], evidence: [], history: [], ...fields },
});

const closers: (() => Promise<unknown>)[] = [];

afterEach(async () => {
  for (const close of closers.splice(0)) await close();
});

/** The module alone on a private bus. `answer` stands in for another service, and `asked` lists what those were sent. */
export async function startWorkflow() {
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir() }));
  const service = await startService({ name: 'workflow', module: MemoryWorkflowModule }, ports);
  closers.push(() => service.close().then(() => closePorts(ports)));
  const requests = [];
  return {
    bus: ports.bus,
    answer: (subject, reply) =>
      ports.bus.respond(subject.name.split('.')[2], subject, async (input) => {
        requests.push({ subject, input });
        return typeof reply === 'function' ? reply(input) : reply;
      }),
    asked: (wanted) => requests.filter(({ subject }) => subject === wanted).map(({ input }) => input),
    order: () => requests.map(({ subject }) => subject),
  };
}

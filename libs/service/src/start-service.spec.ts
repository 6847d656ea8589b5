import { Controller, Injectable, Module } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import { Bus, EventAbandoned } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  DiagnoseMemory,
  LocateRepository,
  PrecedentError,
  ReviewCompleted,
  ReviewProgressed,
} from '@precedent/contracts';
import { Records } from '@precedent/records';
import { eventually, tempDir } from '@precedent/testing';
import { z } from 'zod';
import { closePorts, openPrivatePorts, startService } from './index.js';

const completed = { reviewId: 'r1', scope: 'example.com/team/app', status: 'complete' };
let ports;

beforeEach(async () => {
  ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: tempDir() }));
});
afterEach(() => closePorts(ports));

function start(controller, providers = []) {
  @Module({ controllers: [controller], providers })
  class TestModule {}
  return startService({ name: 'test', module: TestModule }, ports);
}

test('a controller answers requests, with the ports injected by their class', async () => {
  @Controller()
  class Doctor {
    constructor(
      private readonly settings: Settings,
      private readonly records: Records,
      private readonly bus: Bus,
    ) {}

    @MessagePattern(DiagnoseMemory.name)
    async diagnose() {
      const notes = this.records.collection({ name: 'note', schema: z.string() });
      await notes.put(['home'], this.settings.home);
      return [{ name: String(this.bus === ports.bus), status: 'ok', detail: await notes.get(['home']) }];
    }
  }
  await start(Doctor);

  expect(await ports.bus.request(DiagnoseMemory, {})).toEqual([
    { name: 'true', status: 'ok', detail: ports.settings.home },
  ]);
});

test("a controller's error keeps its code and message", async () => {
  @Controller()
  class Locator {
    @MessagePattern(LocateRepository.name)
    locate(@Payload() { dir }) {
      throw new PrecedentError('invalid-input', `${dir} is not a repository.`);
    }
  }
  await start(Locator);

  await expect(ports.bus.request(LocateRepository, { dir: 'docs' })).rejects.toMatchObject({
    code: 'invalid-input',
    message: 'docs is not a repository.',
  });
});

test('an event whose controller throws is tried again, until the error is permanent', async () => {
  const errors = [new Error('flaky'), new PrecedentError('not-found', 'No such review.')];
  @Controller()
  class Poster {
    @EventPattern(ReviewCompleted.name)
    async post() {
      throw errors.shift();
    }
  }
  const abandoned = Promise.withResolvers();
  await ports.bus.listen(EventAbandoned, abandoned.resolve);
  await start(Poster);
  await ports.bus.publish(ReviewCompleted, completed, 'r1');

  expect(await abandoned.promise).toMatchObject({ service: 'test', attempts: 2, code: 'not-found' });
});

test('a controller hears signals', async () => {
  const heard = Promise.withResolvers();
  @Controller()
  class Watcher {
    @EventPattern(ReviewProgressed.name)
    watch(@Payload() progress) {
      heard.resolve(progress);
    }
  }
  await start(Watcher);
  const progress = { reviewId: 'r1', stage: 'recall', detail: '' };
  ports.bus.signal(ReviewProgressed, progress);

  expect(await heard.promise).toEqual(progress);
});

test('closing waits for the handler, and only then destroys what it uses', async () => {
  const steps = [];
  const [started, finish] = [Promise.withResolvers(), Promise.withResolvers()];
  @Injectable()
  class Index {
    onModuleDestroy() {
      steps.push('destroyed');
    }
  }
  @Controller()
  class Poster {
    @EventPattern(ReviewCompleted.name)
    async post() {
      started.resolve();
      await finish.promise;
      steps.push('handled');
    }
  }
  const service = await start(Poster, [Index]);
  await ports.bus.publish(ReviewCompleted, completed, 'r1');
  await started.promise;
  setTimeout(finish.resolve, 50);
  await service.close();

  expect(steps).toEqual(['handled', 'destroyed']);
});

test.each([
  [MessagePattern('precedent.request.unknown.v1'), 'is not a subject'],
  [MessagePattern(ReviewCompleted.name), 'with @EventPattern'],
  [EventPattern(DiagnoseMemory.name), 'with @MessagePattern'],
])('a wrongly wired controller stops the start (%#)', async (Pattern, message) => {
  @Controller()
  class Wrong {
    @Pattern
    handle() {}
  }

  await expect(start(Wrong)).rejects.toThrow(message);
});

test("a provider's error stops the start, and the process lives to report it", async () => {
  @Controller()
  class Broken {
    constructor() {
      throw new PrecedentError('invalid-input', 'Cannot open the index.');
    }
  }

  await expect(start(Broken)).rejects.toMatchObject({ code: 'invalid-input' });
});

test('an event waits for a service that is not running, and is not handed back to the bus', async () => {
  const tries = [];
  @Controller()
  class Poster {
    @EventPattern(ReviewCompleted.name)
    async post() {
      tries.push('asked');
      await ports.bus.request(DiagnoseMemory, {});
      tries.push('answered');
    }
  }
  @Module({ controllers: [Poster] })
  class TestModule {}
  const failures = [];
  const consume = ports.bus.consume.bind(ports.bus);
  ports.bus.consume = (name, subject, handle) =>
    consume(name, subject, (payload) => handle(payload).catch((error) => void failures.push(error)));
  const service = await startService({ name: 'test', module: TestModule, waitsFor: ['memory'] }, ports);

  await ports.bus.publish(ReviewCompleted, completed, 'r1');
  await eventually(() => expect(tries).toContain('asked'));
  await ports.bus.respond('memory', DiagnoseMemory, async () => []);
  await eventually(() => expect(tries).toContain('answered'));
  await service.close();
  expect(failures).toEqual([]);
});

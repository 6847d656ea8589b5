import { Settings } from '@precedent/config';
import { GetFinding, ReviewCompleted } from '@precedent/contracts';
import { describeWithNats, runScript, startOtlpReceiver, tempDir } from '@precedent/testing';
import { z } from 'zod';
import { closePorts, openPorts, openPrivatePorts } from './index.js';

/** Its event handler finishes when standard input ends. */
const MAIN = `
  import { text } from 'node:stream/consumers';
  import { Controller, Module } from '@nestjs/common';
  import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
  import { GetFinding, PrecedentError, ReviewCompleted } from '@precedent/contracts';
  import { Records } from '@precedent/records';
  import { runService } from '@precedent/service';
  import { log } from '@precedent/telemetry';
  import { z } from 'zod';

  @Controller()
  class Poster {
    constructor(private readonly records: Records) {}

    @MessagePattern(GetFinding.name)
    find(@Payload() { findingId }) {
      throw new PrecedentError('not-found', 'No finding ' + findingId);
    }

    @EventPattern(ReviewCompleted.name)
    async post(@Payload() { reviewId }) {
      log.info('Posting');
      await text(process.stdin);
      await this.records.collection({ name: 'posted', schema: z.boolean() }).put([reviewId], true);
    }
  }

  @Module({ controllers: [Poster] })
  class PosterModule {}

  await runService({ name: 'poster', module: PosterModule });`;

const Posted = { name: 'posted', schema: z.boolean() };
const completed = { reviewId: 'r1', scope: 'example.com/team/app', status: 'complete' };

test.each([
  [{}, /^poster: .*Set NATS_URL.*\n$/],
  [{ NATS_URL: 'http://broker.example.com' }, /^poster: Bad setting NATS_URL: .*\n$/],
])('with %j, a service stops with one line that says what to set', async (env, line) => {
  const service = runScript(MAIN, { ...env, PRECEDENT_LOG_LEVEL: 'silent' });

  expect(await service.exited).toBe(2);
  expect(service.stderr).toMatch(line);
});

test('a command shares the records of a server in the same folder, but a second server is refused', async () => {
  const settings = new Settings({ PRECEDENT_HOME: tempDir() });
  const [server, command] = [await openPorts(settings), await openPrivatePorts(settings)];
  await command.records.collection(Posted).put(['r1'], true);

  expect(await server.records.collection(Posted).get(['r1'])).toBe(true);
  await expect(openPorts(settings)).rejects.toMatchObject({ code: 'conflict' });
  await Promise.all([server, command].map(closePorts));
});

await describeWithNats('a service in its own process', (freshUrl) => {
  let env, ports;
  beforeEach(async () => {
    env = { NATS_URL: freshUrl() };
    ports = await openPorts(new Settings(env));
  });
  afterEach(() => closePorts(ports));

  test.each(['SIGTERM', 'SIGINT'])(
    'answers, and on %s finishes its event and sends its spans',
    async (signal) => {
      const collector = await startOtlpReceiver();
      const service = runScript(MAIN, { ...env, ...collector.env });
      await service.printed('Ready');
      await expect(ports.bus.request(GetFinding, { findingId: 'f1' })).rejects.toThrow('No finding f1');
      await ports.bus.publish(ReviewCompleted, completed, 'r1');
      await service.printed('Posting');

      const exited = service.kill(signal);
      await service.printed('Stopping');
      service.endInput();
      expect([await exited, service.stdout]).toEqual([0, '']);
      await collector.close();

      expect(await ports.records.collection(Posted).get(['r1'])).toBe(true);
      expect(collector.spans.map(({ name, resource }) => [resource['service.name'], name])).toEqual([
        ['poster', `respond ${GetFinding.name}`],
        ['poster', 'records put'],
        ['poster', `consume ${ReviewCompleted.name}`],
      ]);
    },
  );

  test('stops at once on a second signal', async () => {
    const service = runScript(MAIN, env);
    await ports.bus.publish(ReviewCompleted, completed, 'r1');
    await service.printed('Posting');
    service.kill('SIGINT');
    await service.printed('Stopping');

    expect(await service.kill('SIGINT')).toBe('SIGINT');
  });
});

test('a command on private ports loads no server client, HTTP stack or tracing SDK', async () => {
  const command = runScript(
    `import { registerHooks } from 'node:module';
     registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
     const { Settings } = await import('@precedent/config');
     const { startTelemetry } = await import('@precedent/telemetry');
     const { closePorts, openPrivatePorts, startService } = await import('@precedent/service');
     await startTelemetry('cli');
     const ports = await openPrivatePorts(new Settings(process.env));
     await startService({ name: 'empty', module: class {} }, ports);
     await closePorts(ports);`,
    { PRECEDENT_HOME: tempDir() },
  );

  expect([await command.exited, command.stderr]).toEqual([0, '']);
  expect(new Set(command.stdout.match(/^(@(nats-io|opentelemetry)\/.*|ioredis|express)$/gm))).toEqual(
    new Set(['@opentelemetry/api']),
  );
});

import { createServer } from 'node:net';
import { Controller, Get, Module } from '@nestjs/common';
import { EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { Cache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { DiagnoseMemory, GetFinding, PrecedentError, ReviewCompleted } from '@precedent/contracts';
import { eventually, listenOnLoopback, tempDir } from '@precedent/testing';
import { closePorts, openPorts, openPrivatePorts, Runtime, startServer, startService } from './index.js';

const completed = { reviewId: 'r1', scope: 'example.com/team/app', status: 'complete' };
let settings;
beforeEach(() => {
  settings = new Settings({ PRECEDENT_HOME: tempDir() });
});

function serviceOf(name, controller, routes) {
  @Module({ controllers: [controller] })
  class TestModule {}
  return { name, module: TestModule, routes };
}

async function get(server, path) {
  const response = await fetch(server.http.url + path);
  return [response.status, (await response.text()).trim()];
}

test('services share one listener on loopback, and still answer on the bus', async () => {
  @Controller()
  class Api {
    @Get('api/name')
    name() {
      return 'api';
    }
    @MessagePattern(GetFinding.name)
    find(@Payload() { findingId }) {
      throw new PrecedentError('not-found', `No ${findingId}.`);
    }
  }
  @Controller()
  class Site {
    @Get('{*path}')
    page() {
      return 'site';
    }
  }
  const services = [serviceOf('site', Site, ['/']), serviceOf('api', Api, ['/api'])];
  const server = await startServer(services, settings, { port: 0 });

  expect(server.http.address).toBe('127.0.0.1');
  expect(
    await Promise.all(['/api/name?x', '/apiary', '/healthz', '/readyz'].map((path) => get(server, path))),
  ).toEqual([
    [200, 'api'],
    [200, 'site'],
    [200, 'ok'],
    [200, 'ok'],
  ]);
  expect(await get(server, '/metrics')).toEqual([
    200,
    expect.stringMatching(/^process_cpu_seconds_total \d/m),
  ]);
  await expect(server.ports.bus.request(GetFinding, { findingId: 'f1' })).rejects.toMatchObject({
    code: 'not-found',
    message: 'No f1.',
  });
  await server.close();
});

test('a service with no routes listens only when it is given a port', async () => {
  const silent = await startServer([], settings);
  await silent.close();
  const probed = await startServer([], new Settings({ PRECEDENT_HOME: tempDir(), PORT: '0' }));

  expect(silent.http).toBeUndefined();
  expect(await get(probed, '/webhooks/github')).toEqual([404, 'not found']);
  await probed.ports.records.close();
  expect(await get(probed, '/readyz')).toEqual([503, 'cannot reach: records']);
  await probed.close();
});

test('a service can tell a server from a command', async () => {
  const seen = [];
  @Controller()
  class Sweeper {
    constructor(runtime: Runtime, cache: Cache) {
      seen.push([runtime.isServer, cache instanceof Cache]);
    }
  }
  const ports = await openPrivatePorts(settings);
  await startService(serviceOf('sweeper', Sweeper), ports);
  await closePorts(ports);
  await (await startServer([serviceOf('sweeper', Sweeper)], settings)).close();

  expect(seen).toEqual([
    [false, true],
    [true, true],
  ]);
});

test('a handler can ask a later service from the first moment to the last, after intake has stopped', async () => {
  const steps = [];
  const [respond, finish] = [Promise.withResolvers(), Promise.withResolvers()];
  @Controller()
  class Poster {
    constructor(private readonly bus: Bus) {}
    @Get('slow')
    async slow() {
      steps.push('requested');
      return respond.promise;
    }
    @EventPattern(ReviewCompleted.name)
    async post() {
      steps.push(await this.bus.request(DiagnoseMemory, {}).catch(String));
      await finish.promise;
      steps.push(await this.bus.request(DiagnoseMemory, {}).catch(String));
    }
  }
  @Controller()
  class Memory {
    onModuleInit() {
      return new Promise((resolve) => setTimeout(resolve, 50));
    }
    @MessagePattern(DiagnoseMemory.name)
    diagnose() {
      return [];
    }
    onModuleDestroy() {
      steps.push('destroyed');
    }
  }
  const earlier = await openPorts(settings);
  await earlier.bus.publish(ReviewCompleted, completed, 'r1');
  await closePorts(earlier);
  const services = [serviceOf('poster', Poster, ['/slow']), serviceOf('memory', Memory)];
  const server = await startServer(services, settings, { port: 0 });
  await eventually(() => expect(steps).toHaveLength(1));
  const underWay = get(server, '/slow');
  await eventually(() => expect(steps).toHaveLength(2));

  const closed = server.close();
  expect(await get(server, '/slow')).toEqual([503, 'stopping']);
  respond.resolve('done');
  expect(await underWay).toEqual([200, 'done']);
  expect([await get(server, '/readyz'), await get(server, '/healthz')]).toEqual([
    [503, 'stopping'],
    [200, 'ok'],
  ]);
  finish.resolve();
  await closed;

  expect(steps).toEqual([[], 'requested', [], 'destroyed']);
});

test('a busy port stops the start, and leaves the data folder free', async () => {
  const holder = createServer();
  const port = await listenOnLoopback(holder);

  await expect(startServer([], settings, { port })).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining(`127.0.0.1:${port}: the port is in use`),
  });
  holder.close();
  await (await startServer([], settings)).close();
});

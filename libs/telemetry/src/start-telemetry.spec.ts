import { createServer } from 'node:http';
import { listenOnLoopback, runScript, startOtlpReceiver } from '@precedent/testing';

/** Runs a command that logs inside a span, and expects it to succeed with nothing on stdout. */
async function run(env, setUp = '') {
  const script = runScript(
    `import { defaultLogLevel, inSpan, log, startTelemetry } from '@precedent/telemetry';
     ${setUp}
     const telemetry = await startTelemetry('memory');
     await inSpan('recall', { queries: 2 }, async () => log.info('Recalling'));
     await telemetry.stop();`,
    env,
  );
  expect([await script.exited, script.stdout]).toEqual([0, '']);
  return script.stderr
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

async function runAgainst(handleRequest) {
  const collector = createServer(handleRequest);
  const port = await listenOnLoopback(collector);
  try {
    return await run({
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`,
      OTEL_EXPORTER_OTLP_TIMEOUT: '700',
    });
  } finally {
    collector.close();
  }
}

test('stopping sends the spans, and a log line names its trace', async () => {
  const collector = await startOtlpReceiver();
  const lines = await run({ ...collector.env, OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=test' });
  await collector.close();

  expect(collector.spans).toMatchObject([
    {
      name: 'recall',
      attributes: { queries: 2 },
      resource: { 'service.name': 'memory', 'deployment.environment.name': 'test' },
    },
  ]);
  expect(lines).toMatchObject([
    { level: 'info', msg: 'Recalling', service: 'memory', traceId: collector.spans[0].traceId },
  ]);
});

test('spans go out as protobuf by default', async () => {
  const requests = [];
  await runAgainst((request, response) => {
    requests.push([request.url, request.headers['content-type']]);
    response.end();
  });

  expect(requests).toEqual([['/v1/traces', 'application/x-protobuf']]);
});

test.each([
  ['hangs up', (request) => request.socket.destroy()],
  ['never answers', () => {}],
  ['never finishes its answer', (_, response) => setInterval(() => response.write(' '), 100).unref()],
  ['refuses the spans', (_, response) => response.writeHead(503).end()],
])('a command succeeds, with a warning, when the collector %s', async (_, handleRequest) => {
  expect(await runAgainst(handleRequest)).toContainEqual(
    expect.objectContaining({ msg: 'Some spans were not exported' }),
  );
});

test('a bad setting turns tracing off, with a warning', async () => {
  const collector = await startOtlpReceiver();
  const [warning, line] = await run({ ...collector.env, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' });
  await collector.close();

  expect(warning.setupErr.message).toBe('OTEL_EXPORTER_OTLP_PROTOCOL: must be http/protobuf or http/json');
  expect(line.traceId).toBeUndefined();
});

test.each([
  [{}, 0],
  [{ PRECEDENT_LOG_LEVEL: 'info' }, 1],
  [{ PRECEDENT_LOG_LEVEL: 'loud' }, 0],
])('a command that defaults to silence, with %j, logs %i lines', async (env, count) => {
  expect(await run(env, "defaultLogLevel('silent');")).toHaveLength(count);
});

test("an error's message is in no log line and no span, even one that a library marks with it", async () => {
  const collector = await startOtlpReceiver();
  const script = runScript(
    `import { inSpan, log, logCrashes, startTelemetry } from '@precedent/telemetry';
     const error = Object.assign(new Error('quokka'), { stdout: 'quokka' });
     const telemetry = await startTelemetry('memory');
     await inSpan('call', {}, async (span) => {
       span.recordException(error);
       span.setStatus({ code: 2, message: error.message });
       log.warn({ err: error }, 'It failed');
     });
     await telemetry.stop();
     logCrashes();
     log.level = 'silent';
     Promise.reject(error);`,
    collector.env,
  );
  expect(await script.exited).toBe(1);
  await collector.close();

  expect(collector.spans).toMatchObject([{ name: 'call', failed: true }]);
  expect(script.stderr.match(/(?<="msg":").*(?="})/g)).toEqual(['It failed', 'The process crashed']);
  expect(script.stderr + JSON.stringify(collector.bodies)).not.toContain('quokka');
});

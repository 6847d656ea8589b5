import { exportSettings } from './export-settings.js';

const collector = { OTEL_EXPORTER_OTLP_ENDPOINT: 'https://collector.example.com' };

test.each([
  [{}, false],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ' }, false],
  [{ OTEL_SERVICE_NAME: 'other', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, false],
  [collector, true],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'https://collector.example.com/v1/traces' }, true],
  [{ OTEL_TRACES_EXPORTER: 'console, otlp' }, true],
  [{ ...collector, OTEL_TRACES_EXPORTER: 'none' }, false],
  [{ ...collector, OTEL_SDK_DISABLED: 'TRUE' }, false],
])('with %j, exporting is %s', (env, exports) => {
  expect(exportSettings(env, 'command') !== undefined).toBe(exports);
});

test.each([
  [{}, { protocol: 'http/protobuf', timeoutMs: 2000, sampleRatio: 1 }],
  [
    { OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc', OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json' },
    { protocol: 'http/json' },
  ],
  [{ OTEL_TRACES_SAMPLER: 'always_off' }, { sampleRatio: 0 }],
  [
    { OTEL_TRACES_SAMPLER: 'parentbased_traceidratio', OTEL_TRACES_SAMPLER_ARG: '0.25' },
    { sampleRatio: 0.25 },
  ],
])('%j gives %j', (env, settings) => {
  expect(exportSettings({ ...collector, ...env }, 'command')).toMatchObject(settings);
});

test.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector:4318'],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc'],
  ['OTEL_EXPORTER_OTLP_TIMEOUT', 'soon'],
  ['OTEL_TRACES_SAMPLER_ARG', '25'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => exportSettings({ ...collector, [name]: value }, 'command')).toThrow(name);
});

test('a server waits longer for a busy collector than a command does', () => {
  expect(exportSettings(collector, 'server').timeoutMs).toBe(10_000);
});

import { counter, durations, gauge } from '@precedent/telemetry';
import { PrometheusMetrics } from './prometheus-metrics.js';

const countCall = counter('precedent_calls_total', 'Calls.', ['outcome']);
const timeCall = durations('precedent_call_seconds', 'Their time.', []);
const noteQuota = gauge('precedent_quota_ratio', 'What is left.', ['api']);
const BACKLOG = { deadLetters: 2, queues: [{ service: 'a', subject: 'b', waiting: 3, started: 1 }] };

let metrics: PrometheusMetrics;
afterEach(() => metrics.close());

test('what was recorded is in every later scrape, under its own name and labels', async () => {
  metrics = new PrometheusMetrics({ backlog: async () => BACKLOG });
  countCall.expect({ outcome: ['ok', 'failed'] });
  for (const value of [1, NaN, -1, 2]) countCall({ outcome: 'ok' }, value);
  timeCall({}, 0.25);
  noteQuota({ api: 'GitHub' }, 0.5);

  for (const text of [await metrics.text(), ...(await Promise.all([metrics.text(), metrics.text()]))]) {
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'precedent_calls_total{outcome="ok"} 3',
        'precedent_calls_total{outcome="failed"} 0',
        'precedent_call_seconds_bucket{le="0.1"} 0',
        'precedent_call_seconds_bucket{le="0.25"} 1',
        'precedent_call_seconds_bucket{le="3600"} 1',
        'precedent_quota_ratio{api="GitHub"} 0.5',
        'precedent_queue_waiting{service="a",subject="b"} 3',
        'precedent_queue_started{service="a",subject="b"} 1',
        'precedent_dead_letters 2',
        expect.stringMatching(/^process_cpu_seconds_total \d/),
        expect.stringMatching(/^process_resident_memory_bytes [1-9]/),
      ]),
    );
    expect(text).not.toMatch(/target_info|otel_/);
  }
});

test('a backlog that cannot be read is left out, and not repeated from the last scrape', async () => {
  const answers = [BACKLOG];
  metrics = new PrometheusMetrics({
    backlog: async () => answers.pop() ?? Promise.reject(new Error('Down.')),
  });

  expect(await metrics.text()).toContain('precedent_queue_waiting');
  expect(await metrics.text()).not.toMatch(/precedent_queue|precedent_dead_letters/);
});

import type { Bus } from '@precedent/bus';
import { attachMetricSink, log, type Labels, type Metric, type MetricSink } from '@precedent/telemetry';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from '@prometheus-io/client';
import { inTime } from '../in-time.js';

const PATIENCE_MS = 3000;

const WAITING: Metric = {
  kind: 'gauge',
  name: 'precedent_queue_waiting',
  help: 'Events not yet tried. Every replica reports the whole queue: take the max, not the sum.',
  labels: ['service', 'subject'],
};
const STARTED: Metric = {
  ...WAITING,
  name: 'precedent_queue_started',
  help: 'Events being handled or waiting for another attempt. Every replica reports the whole queue.',
};
const DEAD_LETTERS: Metric = {
  kind: 'gauge',
  name: 'precedent_dead_letters',
  help: 'Dead letters that are kept. Every process reports those of all services.',
  labels: [],
};

type Recording = (labels: Labels, value: number) => void;

/** What `/metrics` answers: all that the process has recorded since this was made, and the bus's backlog. */
export class Exposition implements MetricSink {
  private readonly registry = new Registry();
  private readonly recordings = new Map<string, Recording>();
  private readonly attachment = attachMetricSink(this);

  constructor(private readonly bus: Bus) {
    collectDefaultMetrics({ register: this.registry });
  }

  get contentType(): string {
    return this.registry.contentType;
  }

  record(metric: Metric, labels: Labels, value: number): void {
    const recording = this.recordings.get(metric.name) ?? this.register(metric);
    this.recordings.set(metric.name, recording);
    // The library throws on these, and measuring must never fail the work.
    if (Number.isFinite(value) && value >= 0) recording(labels, value);
  }

  async text(): Promise<string> {
    await this.readBacklog();
    return (await this.registry.metrics()).trimEnd();
  }

  close(): void {
    this.attachment[Symbol.dispose]();
  }

  /** A depth that cannot be read is left out, since an old one would mislead whatever scales on it. */
  private async readBacklog(): Promise<void> {
    const backlog = await inTime(PATIENCE_MS, this.bus.backlog()).catch((error: unknown) => {
      log.debug({ err: error }, 'Cannot read the backlog');
    });
    for (const { name } of [WAITING, STARTED, DEAD_LETTERS]) {
      this.registry.removeSingleMetric(name);
      this.recordings.delete(name);
    }
    if (!backlog) return;
    this.record(DEAD_LETTERS, {}, backlog.deadLetters);
    for (const { waiting, started, ...queue } of backlog.queues) {
      this.record(WAITING, queue, waiting);
      this.record(STARTED, queue, started);
    }
  }

  private register({ kind, name, help, labels, buckets = [] }: Metric): Recording {
    const options = { name, help, labelNames: labels, registers: [this.registry] };
    if (kind === 'counter') {
      const counter = new Counter(options);
      return (values, value) => {
        counter.inc(values, value);
      };
    }
    if (kind === 'gauge') {
      const gauge = new Gauge(options);
      return (values, value) => {
        gauge.set(values, value);
      };
    }
    const histogram = new Histogram({ ...options, buckets: [...buckets] });
    return (values, value) => {
      histogram.observe(values, value);
    };
  }
}

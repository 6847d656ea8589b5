import type { Meter } from '@opentelemetry/api';
import { PrometheusSerializer } from '@opentelemetry/exporter-prometheus';
import {
  AggregationTemporality,
  InstrumentType,
  MeterProvider,
  MetricReader,
} from '@opentelemetry/sdk-metrics';
import type { Bus } from '@precedent/bus';
import { log, recordMetricsTo } from '@precedent/telemetry';
import { inTime } from '../in-time.js';

const BACKLOG_TIMEOUT_MS = 3000;

/** The dashboards expect no series or label but ours. */
const [WITHOUT_TARGET_INFO, WITHOUT_SCOPE_INFO] = [true, true];
const serializer = new PrometheusSerializer(
  undefined,
  false,
  undefined,
  WITHOUT_TARGET_INFO,
  WITHOUT_SCOPE_INFO,
);

/** What `/metrics` answers: all that the process has recorded since this was made, and the bus's backlog. */
export class PrometheusMetrics {
  readonly contentType = 'text/plain; version=0.0.4; charset=utf-8';
  private readonly reader = new ScrapeReader();
  private readonly recording: Disposable;
  private scrape: Promise<string> | undefined;

  constructor(bus: Pick<Bus, 'backlog'>) {
    const meter = new MeterProvider({ readers: [this.reader] }).getMeter('precedent');
    this.recording = recordMetricsTo(meter);
    observeProcess(meter);
    observeBacklog(meter, bus);
  }

  /** Scrapes that overlap share an answer, since the SDK gives an observed value to only one of them. */
  text(): Promise<string> {
    return (this.scrape ??= this.reader
      .collect()
      .then(({ resourceMetrics }) => serializer.serialize(resourceMetrics).trimEnd())
      .finally(() => (this.scrape = undefined)));
  }

  close(): void {
    this.recording[Symbol.dispose]();
  }
}

/** Leaves out a gauge that could not be observed. An old queue depth would mislead whatever scales on it. */
class ScrapeReader extends MetricReader {
  constructor() {
    super({
      aggregationTemporalitySelector: (type) =>
        type === InstrumentType.OBSERVABLE_GAUGE
          ? AggregationTemporality.DELTA
          : AggregationTemporality.CUMULATIVE,
    });
  }

  protected onForceFlush = (): Promise<void> => Promise.resolve();
  protected onShutdown = (): Promise<void> => Promise.resolve();
}

function observeProcess(meter: Meter): void {
  meter
    .createObservableCounter('process_cpu_seconds_total', { description: 'User and system CPU time.' })
    .addCallback((result) => {
      const { user, system } = process.cpuUsage();
      result.observe((user + system) / 1e6);
    });
  meter
    .createObservableGauge('process_resident_memory_bytes', { description: 'Resident memory.' })
    .addCallback((result) => {
      result.observe(process.memoryUsage.rss());
    });
}

function observeBacklog(meter: Meter, bus: Pick<Bus, 'backlog'>): void {
  const waitingGauge = meter.createObservableGauge('precedent_queue_waiting', {
    description: 'Events not yet tried. Every replica reports the whole queue: take the max, not the sum.',
  });
  const startedGauge = meter.createObservableGauge('precedent_queue_started', {
    description:
      'Events being handled or waiting for another attempt. Every replica reports the whole queue.',
  });
  const deadLettersGauge = meter.createObservableGauge('precedent_dead_letters', {
    description: 'Dead letters that are kept. Every process reports those of all services.',
  });
  meter.addBatchObservableCallback(
    async (result) => {
      const backlog = await inTime(BACKLOG_TIMEOUT_MS, bus.backlog()).catch((error: unknown) => {
        log.debug({ err: error }, 'Cannot read the backlog');
      });
      if (!backlog) return;
      result.observe(deadLettersGauge, backlog.deadLetters);
      for (const { waiting, started, ...queue } of backlog.queues) {
        result.observe(waitingGauge, waiting, queue);
        result.observe(startedGauge, started, queue);
      }
    },
    [waitingGauge, startedGauge, deadLettersGauge],
  );
}

// Only OpenTelemetry's types are used here, so that a one-shot command never loads its metrics SDK.
import type { Attributes, Meter } from '@opentelemetry/api';

type MetricName = `precedent_${string}`;

/** Their values come from short, fixed lists: never a scope, a path or a person. */
export type Labels<L extends string = string> = Readonly<Record<L, string>>;

export type Recorder<L extends string> = (labels: Labels<L>, value?: number) => void;

export interface Counter<L extends string> extends Recorder<L> {
  /** Starts every combination at zero. A series that begins at 1 shows no increase, and an alert would miss it. */
  expect(values: Readonly<Record<L, readonly string[]>>): void;
}

/** From a cached stage to a thorough review, or a long wait in a queue. */
const SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900, 3600];

const meters = new Set<Meter>();

/** Sends every metric to this meter until disposed. Metrics are declared on import, before any meter exists. */
export function recordMetricsTo(meter: Meter): Disposable {
  meters.add(meter);
  return { [Symbol.dispose]: () => meters.delete(meter) };
}

export function counter<L extends string>(
  name: MetricName,
  description: string,
  labels: readonly L[],
): Counter<L> {
  const add = recorder(labels, (meter) => {
    const instrument = meter.createCounter(name, { description });
    return instrument.add.bind(instrument);
  });
  const expect: Counter<L>['expect'] = (values) => {
    if (meters.size === 0) return;
    const combinations = labels.reduce<Labels[]>(
      (partial, label) =>
        partial.flatMap((rest) => values[label].map((value) => ({ ...rest, [label]: value }))),
      [{}],
    );
    for (const combination of combinations) add(combination, 0);
  };
  return Object.assign(add, { expect });
}

export function gauge<L extends string>(
  name: MetricName,
  description: string,
  labels: readonly L[],
): Recorder<L> {
  return recorder(labels, (meter) => {
    const instrument = meter.createGauge(name, { description });
    return instrument.record.bind(instrument);
  });
}

/** A histogram of seconds. */
export function durations<L extends string>(
  name: MetricName,
  description: string,
  labels: readonly L[],
): Recorder<L> {
  return recorder(labels, (meter) => {
    const instrument = meter.createHistogram(name, {
      description,
      advice: { explicitBucketBoundaries: SECONDS },
    });
    return instrument.record.bind(instrument);
  });
}

/** @param start From `performance.now()`. */
export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

type Instrument = (value: number, labels: Attributes) => void;

/** Only the declared labels are recorded, whatever else the object that a caller passes may hold. */
function recorder(names: readonly string[], create: (meter: Meter) => Instrument): Recorder<string> {
  const instruments = new WeakMap<Meter, Instrument>();
  return (labels, value = 1) => {
    // The SDK would add it to the sum, which would then never be a number again.
    if (!Number.isFinite(value)) return;
    for (const meter of meters) {
      const record = instruments.get(meter) ?? create(meter);
      instruments.set(meter, record);
      record(value, Object.fromEntries(names.map((name) => [name, labels[name]])));
    }
  };
}

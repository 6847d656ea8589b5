// Metrics are declared and recorded here with no library behind them, so that a command pays nothing.
// A process that serves /metrics attaches a sink.

export type Labels<L extends string = string> = Readonly<Record<L, string>>;

export interface Metric {
  readonly kind: 'counter' | 'gauge' | 'histogram';
  readonly name: `precedent_${string}`;
  readonly help: string;
  /** Their values come from short, fixed lists: never a scope, a path or a person. */
  readonly labels: readonly string[];
  readonly buckets?: readonly number[];
}

export interface MetricSink {
  /** Adds to a counter, sets a gauge, or makes a histogram's observation. */
  record(metric: Metric, labels: Labels, value: number): void;
}

export type Recorder<L extends string> = (labels: Labels<L>, value?: number) => void;

export interface Counter<L extends string> extends Recorder<L> {
  /** Starts every combination at zero. A series that begins at 1 shows no increase, and an alert would miss it. */
  expect(values: Readonly<Record<L, readonly string[]>>): void;
}

/** From a cached stage to a thorough review, or a long wait in a queue. */
const SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900, 3600];

const sinks = new Set<MetricSink>();

export function attachMetricSink(sink: MetricSink): Disposable {
  sinks.add(sink);
  return { [Symbol.dispose]: () => sinks.delete(sink) };
}

export function counter<L extends string>(
  name: Metric['name'],
  help: string,
  labels: readonly L[],
): Counter<L> {
  const add = recorder({ kind: 'counter', name, help, labels });
  const expect: Counter<L>['expect'] = (values) => {
    if (sinks.size === 0) return;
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
  name: Metric['name'],
  help: string,
  labels: readonly L[],
): Recorder<L> {
  return recorder({ kind: 'gauge', name, help, labels });
}

/** A histogram of seconds. */
export function durations<L extends string>(
  name: Metric['name'],
  help: string,
  labels: readonly L[],
): Recorder<L> {
  return recorder({ kind: 'histogram', name, help, labels, buckets: SECONDS });
}

/** @param start From `performance.now()`. */
export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

function recorder(metric: Metric): Recorder<string> {
  return (labels, value = 1) => {
    for (const sink of sinks) sink.record(metric, labels, value);
  };
}

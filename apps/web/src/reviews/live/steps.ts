import type { Stage } from './use-progress.js';

export const STAGE_NAMES = new Map([
  ['describe', 'Open the change'],
  ['read', 'Read the files'],
  ['split', 'Split them into units'],
  ['recall', 'Recall what the team decided'],
  ['graph', 'Trace what the change can reach'],
  ['fingerprint', 'Fingerprint the units'],
  ['cache', 'Look for earlier findings to reuse'],
  ['model', 'Ask the model'],
  ['screen', 'Check the findings'],
]);

/** These run side by side, so the start of one says nothing of the other's end. */
const TOGETHER = new Set(['recall', 'graph', 'fingerprint']);

export interface Step {
  stage: string;
  label: string;
  state: 'done' | 'active' | 'waiting';
  ms?: number;
}

/** The stages so far with their times, then those still expected, less `skipped`. */
export function stepsOf(events: readonly Stage[], now: number, skipped: readonly string[]): Step[] {
  const byStage = Map.groupBy(
    events.toSorted((a, b) => a.at.localeCompare(b.at)),
    ({ stage }) => stage,
  );
  const begun = [...byStage].map(([stage, own]) => ({
    stage,
    label: own.at(-1)?.detail ?? stage,
    at: Date.parse(own[0]?.at ?? ''),
  }));
  const seen = begun.map(({ stage, label, at }, index): Step => {
    const next = begun.slice(index + 1).find((other) => !(TOGETHER.has(stage) && TOGETHER.has(other.stage)));
    // Only the time of them all is known, so it is given once.
    const isTimed = !(TOGETHER.has(stage) && TOGETHER.has(begun[index - 1]?.stage ?? ''));
    const ms = isTimed ? Math.max((next?.at ?? now) - at, 0) : undefined;
    return { stage, label, state: next ? 'done' : 'active', ms };
  });
  const known = [...STAGE_NAMES];
  const ahead = known.slice(known.findLastIndex(([stage]) => byStage.has(stage)) + 1);
  return [
    ...seen,
    ...ahead
      .filter(([stage]) => !skipped.includes(stage))
      .map(([stage, label]): Step => ({ stage, label, state: 'waiting' })),
  ];
}

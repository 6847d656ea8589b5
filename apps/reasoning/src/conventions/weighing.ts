import { z } from 'zod';
import { citingBoth, mostImportantFirst, type Candidate } from '../grounding/candidate.js';
import type { Answer } from './question.js';

/** What became of a list of findings, by their places in it. It holds no words. */
export const Weighing = z.object({
  /** The conventions that hold, best first. */
  ranked: z.array(z.int()),
  /** Those that ask for what the change already does. */
  done: z.array(z.int()),
  /** Groups of findings that say one thing. */
  same: z.array(z.array(z.int())).default([]),
});
export type Weighing = z.infer<typeof Weighing>;

export const NO_ANSWER: Answer = { refuted: [], same: [], ranking: [] };

/** `conventions` are their places, as they were drafted. What the model does not rank comes last, in that order. */
export function weighingOf({ refuted, same, ranking }: Answer, conventions: readonly number[]): Weighing {
  const placeOf = (label: string): number => Number(/^F(\d+)$/i.exec(label.trim())?.[1] ?? 0) - 1;
  const reasoned = refuted.filter(({ reason }) => reason.trim());
  const dropped = reasoned.map(({ finding }) => placeOf(finding));
  const done = reasoned.filter(({ because }) => because === 'done').map(({ finding }) => placeOf(finding));
  const order = new Set([...ranking.map(placeOf), ...conventions]);
  return {
    ranked: [...order].filter((place) => conventions.includes(place) && !dropped.includes(place)),
    done: done.filter((place) => conventions.includes(place)),
    same: same.map((labels) => labels.map(placeOf)),
  };
}

/** The faults, and then the conventions that hold. Of those that say one thing, one stays, with the citations of all. */
export function standing(listed: readonly Candidate[], { ranked, same }: Weighing): Candidate[] {
  const faults = listed.flatMap(({ convention }, place) => (convention ? [] : place));
  const kept = new Map(
    [...faults, ...ranked].flatMap((place) => (listed[place] ? [[place, listed[place]]] : [])),
  );
  for (const group of same) {
    const [first, ...others] = [...kept]
      .filter(([place]) => group.includes(place))
      .sort(([, a], [, b]) => keptFirst(a, b));
    if (!first) continue;
    const [place, best] = first;
    // A fault is never lost to a model's word that it is the same as one in another file.
    const repeats = others.filter(([, other]) => other.convention || other.path === best.path);
    kept.set(
      place,
      repeats.reduce((merged, [, other]) => citingBoth(merged, other), best),
    );
    for (const [repeat] of repeats) kept.delete(repeat);
  }
  return [...kept.values()];
}

/** A vulnerability must not vanish into a finding that memory may withhold more readily. */
function keptFirst(a: Candidate, b: Candidate): number {
  return Number(b.category === 'security') - Number(a.category === 'security') || mostImportantFirst(a, b);
}

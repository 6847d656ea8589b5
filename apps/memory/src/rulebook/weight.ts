import { nameKey, type Lesson } from '@precedent/contracts';
import { lastSaid } from '../life-cycle/transitions.js';

const HALF_LIFE_MS = 365 * 24 * 3_600_000;

/** How widely the team has said a lesson, and what became of the findings that cited it. */
export interface Support {
  readonly pullRequests: number;
  readonly people: number;
  /** Findings that were accepted or acted on. */
  readonly heeded: number;
  /** Findings that were ignored, or lately rejected. */
  readonly unheeded: number;
}

export function supportOf({ evidence, objections, outcomes = [] }: Lesson): Support {
  const said = evidence.filter(({ findingId }) => !findingId);
  const endedAs = (wanted: 'acted-on' | 'ignored'): string[] =>
    outcomes.flatMap(({ findingId, outcome }) => (outcome === wanted ? findingId : []));
  const heeded = new Set([...evidence.flatMap(({ findingId }) => findingId ?? []), ...endedAs('acted-on')]);
  return {
    pullRequests: new Set(said.flatMap(({ pr }) => pr ?? [])).size,
    people: new Set(said.flatMap(({ by }) => (by ? nameKey(by) : []))).size,
    heeded: heeded.size,
    unheeded: new Set([...objections, ...endedAs('ignored')]).difference(heeded).size,
  };
}

/** Above 0. Each further occasion adds less than the last, and age takes at most half, since an old rule may still hold. */
export function weightOf(lesson: Lesson, now: number): number {
  const { pullRequests, people, heeded, unheeded } = supportOf(lesson);
  const breadth = 1 + Math.log2(1 + pullRequests) + Math.log2(1 + people) + Math.log2(1 + heeded);
  const freshness = 0.5 ** (Math.max(0, now - Date.parse(lastSaid(lesson))) / HALF_LIFE_MS);
  const heededShare = (2 + heeded) / (2 + heeded + unheeded);
  return breadth * heededShare * (0.5 + freshness / 2);
}

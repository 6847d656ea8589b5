import { z } from 'zod';
import { headlineOf, short } from '../messages.js';
import { isSource } from '../paths.js';
import type { Touch } from './timelines.js';

export const FragileFile = z.object({ path: z.string(), reasons: z.array(z.string()) });
export type FragileFile = z.infer<typeof FragileFile>;

/** In commits. Trouble counts half as much when it is this old. */
const HALF_LIFE = 500;
const WEIGHTS = { revert: 2, fix: 1, other: 0.3 };
const LEAST = { score: 1.5, fixes: 3, shareOfFixes: 0.2 };
/** Few files are marked fragile, however many fixes a team makes. */
const MOST = { shareOfFiles: 0.05, inSmallRepository: 3 };
const COMMITS_NAMED = 3;

/** The few files whose recent past is worst, the worst first. */
export function fragileFiles(timelines: ReadonlyMap<string, readonly Touch[]>): FragileFile[] {
  const sources = [...timelines].filter(([path]) => isSource(path));
  return sources
    .map(([path, touches]) => ({ path, reasons: reasonsIn(touches), score: scoreOf(touches) }))
    .filter(({ reasons, score }) => reasons.length > 0 && score >= LEAST.score)
    .sort((a, b) => b.score - a.score)
    .slice(0, Math.max(MOST.inSmallRepository, Math.floor(sources.length * MOST.shareOfFiles)))
    .map(({ path, reasons }) => ({ path, reasons }));
}

function scoreOf(touches: readonly Touch[]): number {
  return touches.reduce((sum, { kind, age }) => sum + WEIGHTS[kind] * 0.5 ** (age / HALF_LIFE), 0);
}

function reasonsIn(touches: readonly Touch[]): string[] {
  const { revert: reverts = [], fix: fixes = [] } = Object.groupBy(touches, ({ kind }) => kind);
  const latest = fixes.slice(0, COMMITS_NAMED).map(({ commit }) => short(commit.id));
  const isOftenFixed = fixes.length >= LEAST.fixes && fixes.length >= LEAST.shareOfFixes * touches.length;
  return [
    ...reverts
      .slice(0, COMMITS_NAMED)
      .map(
        ({ commit }) => `A change to it was reverted in ${short(commit.id)} (${headlineOf(commit.message)}).`,
      ),
    ...(isOftenFixed
      ? [
          `${fixes.length} of its last ${touches.length} commits were fixes, most recently ${latest.join(', ')}.`,
        ]
      : []),
  ];
}

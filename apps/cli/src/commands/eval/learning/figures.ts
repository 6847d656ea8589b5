import { addUsage, NO_USAGE } from '@precedent/contracts';
import { ARM_NAMES, ARMS, type Arm } from '../harness/arms.js';
import { Score, type TeamRecord } from './record.js';
import type { ChangeResult, Comment } from './results.js';

type CommentCounts = Record<'comments' | 'hits' | 'noise', number>;

/** Of the changes that drew a remark. A share is null when it is of nothing. */
export interface ArmFigures extends CommentCounts {
  readonly remarks: number;
  readonly made: number;
  readonly madeShare: number | null;
  readonly learnable: number;
  readonly learnableMade: number;
  readonly learnableShare: number | null;
  readonly noiseShare: number | null;
  readonly conventions: CommentCounts;
  readonly faults: CommentCounts;
  readonly costUsd: number | null;
}

export interface MergedFigures extends Record<'changes' | 'conventions' | 'faults', number> {
  readonly conventionsPerChange: number | null;
  readonly costUsd: number | null;
}

const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
const isMerged = ({ remarks }: ChangeResult): boolean => remarks.length === 0;

export function armFigures(all: readonly ChangeResult[], arm: Arm): ArmFigures {
  const results = all.filter((result) => !isMerged(result));
  const comments = commentsIn(results, arm);
  const remarks = results.flatMap((result) => result.remarks);
  const satisfied = results.flatMap((result) =>
    result.remarks.filter(({ id }) =>
      result[arm]?.comments.some(({ ruling }) => ruling?.satisfies.includes(id)),
    ),
  );
  const [learnable = 0, learnableMade = 0] = [remarks, satisfied].map(
    (some) => some.filter((remark) => remark.learnable.thread !== null).length,
  );
  const counts = countsOf(comments);
  return {
    learnable,
    learnableMade,
    learnableShare: share(learnableMade, learnable),
    remarks: remarks.length,
    made: satisfied.length,
    madeShare: share(satisfied.length, remarks.length),
    ...counts,
    noiseShare: share(counts.noise, counts.comments),
    conventions: countsOf(comments.filter(({ convention }) => convention)),
    faults: countsOf(comments.filter(({ convention }) => !convention)),
    costUsd: costOf(results, arm),
  };
}

export function mergedFigures(all: readonly ChangeResult[], arm: Arm = 'withMemory'): MergedFigures {
  const results = all.filter(isMerged);
  const comments = commentsIn(results, arm);
  const conventions = comments.filter(({ convention }) => convention).length;
  return {
    changes: results.length,
    conventions,
    conventionsPerChange: share(conventions, results.length),
    faults: comments.length - conventions,
    costUsd: costOf(results, arm),
  };
}

export function scoresOf(results: readonly ChangeResult[]): TeamRecord['scores'] {
  const scoreOf = (result: ChangeResult, arm: Arm): [Arm, Score] => {
    const { made, noise } = armFigures([result], arm);
    return [arm, { made, noise, mergedConventions: mergedFigures([result], arm).conventions }];
  };
  return Object.fromEntries(
    results.map((result) => [
      result.id,
      Object.fromEntries(ARMS.filter((arm) => result[arm]).map((arm) => scoreOf(result, arm))),
    ]),
  );
}

const CHECKED: Record<keyof Score, { name: string; worse: 'fell' | 'rose' }> = {
  made: { name: 'remarks made', worse: 'fell' },
  noise: { name: 'noise', worse: 'rose' },
  mergedConventions: { name: 'conventions on merged changes', worse: 'rose' },
};

/** Compares like with like: the reviews that have a score both now and in the recording. */
export function regressionsOf(
  recorded: TeamRecord['scores'],
  now: TeamRecord['scores'],
  failed: readonly string[],
): string[] {
  const worsened = ARMS.flatMap((arm) => {
    const ids = Object.keys(now).filter((id) => now[id]?.[arm] && recorded[id]?.[arm]);
    return Score.keyof().options.flatMap((figure) => {
      const total = (scores: TeamRecord['scores']): number =>
        ids.reduce((sum, id) => sum + (scores[id]?.[arm]?.[figure] ?? 0), 0);
      const [was, is] = [total(recorded), total(now)];
      const { name, worse } = CHECKED[figure];
      return (worse === 'fell' ? is < was : is > was)
        ? `${ARM_NAMES[arm]}, ${name} ${worse} from ${was} to ${is}.`
        : [];
    });
  });
  const lost = failed.filter((id) => id in recorded).length;
  return lost > 0
    ? [...worsened, `Changes that the recording scored and this replay could not: ${lost}.`]
    : worsened;
}

function commentsIn(results: readonly ChangeResult[], arm: Arm): Comment[] {
  return results.flatMap((result) => result[arm]?.comments ?? []);
}

function countsOf(comments: readonly Comment[]): CommentCounts {
  return {
    comments: comments.length,
    hits: comments.filter(({ ruling }) => ruling?.satisfies.length).length,
    noise: comments.filter(({ ruling }) => ruling?.noise).length,
  };
}

function costOf(results: readonly ChangeResult[], arm: Arm): number | null {
  return results.flatMap((result) => result[arm]?.usage ?? []).reduce(addUsage, NO_USAGE).costUsd;
}

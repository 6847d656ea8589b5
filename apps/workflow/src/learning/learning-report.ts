import { counted, spendOf } from '@precedent/report';
import type { LearningRun } from './learning-runs.store.js';

/** What a run learned and spent, as a comment. Undefined if nobody asked for it and it found nothing. */
export function learningReport(
  run: LearningRun,
  { wasAsked, budgetUsd }: { wasAsked: boolean; budgetUsd: number },
): string | undefined {
  const { documents, commits, pulls, threads, lessons, left, failed, usage } = run;
  if (!wasAsked && documents + commits + threads + failed.length + usage.modelCalls === 0) return undefined;
  const spent = spendOf(usage).join(' · ') || 'nothing';
  return [
    `${wasAsked ? 'I have finished learning.' : 'This repository was new to me, so I read its past.'} I read ${counted(documents, 'document')}, ` +
      `${counted(commits, 'commit')} that fixed or reverted something, and ${counted(threads, 'review thread')} in ${counted(pulls, 'pull request')}. ` +
      `From them I learned ${counted(lessons, 'lesson')}.`,
    `Spent: ${spent}. The budget was $${budgetUsd.toFixed(2)}.`,
    ...(failed.length > 0
      ? [`I could not read its ${failed.join(' or ')}. \`precedent learn\` says why.`]
      : []),
    ...(left > 0
      ? [
          `The budget ran out or the model failed, with ${left} left to distil. \`@precedent learn\` goes on from there.`,
        ]
      : []),
  ].join('\n\n');
}

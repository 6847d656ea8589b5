import { NO_USAGE, Usage, type Finding, type Review } from '@precedent/contracts';
import type { Arm } from '../harness/arms.js';
import { keyOf } from '../harness/claim.js';
import { failureOf, RowFailure } from '../harness/failure.js';
import { regressionsOf, scoresOf } from './figures.js';
import { Judge } from './judge.js';
import { commentOf, scoreQuestionOf, type ScoreQuestion } from './questions.js';
import { resumed, TeamRecord } from './record.js';
import type { ChangeResult, Comment, ReviewResult, TeamResult } from './results.js';
import { runArm, type ArmResult } from './reviewing.js';
import type { Run } from './run.js';
import type { LaterChange, Team } from './team.js';

interface Unjudged {
  readonly change: LaterChange;
  readonly reviews: ReadonlyMap<Arm, Review>;
  readonly question: ScoreQuestion;
}

/** Learns, reviews and judges. Reviews always run again, as the tape answers each call that has not changed. */
export async function runTeam(run: Run, team: Team, prompts: TeamRecord['prompts']): Promise<TeamResult> {
  const saved = await run.folder.load(team.name, TeamRecord);
  const record = resumed(saved, run.judge ? prompts : (saved?.prompts ?? prompts));
  const judge = new Judge(run, team, record);
  const failures: TeamResult['failures'][number][] = [];
  const orFailure = <T>({ id }: LaterChange, step: () => T): T[] => {
    try {
      return [step()];
    } catch (error) {
      failures.push({ id, ...failureOf(error) });
      return [];
    }
  };

  const arms = new Map<Arm, ArmResult>();
  let unjudged: Unjudged[] = [];
  try {
    for (const arm of run.arms) arms.set(arm, await runArm(run, team, arm));
    unjudged = team.changes.flatMap((change) => orFailure(change, () => collect(change, arms)));
  } catch (error) {
    // A review may hide a call that failed, so the tape's complaint stands against all of them.
    failures.push(...team.changes.map(({ id }) => ({ id, ...failureOf(error) })));
  }
  await judge.rule(
    unjudged.flatMap(({ change }) => change.remarks),
    unjudged.map(({ question }) => question),
  );
  const results = unjudged.flatMap((each) => orFailure(each.change, () => resultOf(each, judge)));

  const scores = scoresOf(results);
  if (run.judge) await run.folder.save(team.name, { ...record, scores: { ...record.scores, ...scores } });
  return {
    name: team.name,
    threads: team.threads.length,
    until: team.hosted?.until,
    results,
    failures,
    learning: arms.get('withMemory')?.learning ?? NO_USAGE,
    judge: judge.usage,
    regressions: run.judge
      ? []
      : regressionsOf(
          record.scores,
          scores,
          failures.map(({ id }) => id),
        ),
  };
}

function collect(change: LaterChange, arms: ReadonlyMap<Arm, ArmResult>): Unjudged {
  const reviews = new Map<Arm, Review>();
  let diff = '';
  for (const [arm, result] of arms) {
    const reviewed = result.reviews.get(change.id);
    if (!reviewed) continue;
    if ('cause' in reviewed) throw new RowFailure(reviewed.cause, reviewed.message);
    reviews.set(arm, reviewed.review);
    diff = reviewed.diff;
  }
  const judged = change.remarks.length > 0 ? [...reviews.values()].flatMap(({ findings }) => findings) : [];
  return { change, reviews, question: scoreQuestionOf(diff, change.remarks, judged) };
}

function resultOf({ change: { id, remarks }, reviews, question }: Unjudged, judge: Judge): ChangeResult {
  const rulings = judge.rulingsOn(question);
  const withRuling = (finding: Finding): Comment => {
    const { excerpt, ...comment } = finding;
    const ruling = rulings[question.comments.map(keyOf).indexOf(keyOf(commentOf(finding)))];
    return {
      ...comment,
      ruling: ruling && { ...ruling, satisfies: ruling.satisfies.flatMap((at) => remarks[at]?.id ?? []) },
    };
  };
  const arms: Partial<Record<Arm, ReviewResult>> = {};
  for (const [arm, { findings, precedents, questions, notices, usage }] of reviews) {
    arms[arm] = {
      comments: findings.map(withRuling),
      precedents,
      questions,
      notices,
      usage: Usage.parse(usage),
    };
  }
  return {
    id,
    remarks: remarks.map((remark) => ({ ...remark, learnable: judge.learnable(remark) })),
    ...arms,
  };
}

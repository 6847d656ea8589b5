import { digest, MatchFindings, PATIENTLY, type ImportRow } from '@precedent/contracts';
import type { Context } from '../../../context.js';
import { ARMS, type Arm } from '../harness/arms.js';
import { keyOf, type Claim } from '../harness/claim.js';
import { knownOf, type Known } from './known.js';
import { blaming, failureOf, RowFailure, type Failure } from '../harness/failure.js';
import type { Mode } from '../harness/mode.js';
import { RowState, type Judgement, type Trial } from './results.js';
import type { BenchRow } from './rows.js';
import { countsOf, type Counts } from './scoring.js';
import type { Source, Sources } from './sources.js';
import { runTrial } from './trial.js';

export interface Run extends Mode {
  readonly context: Context;
  readonly sources: Sources;
  readonly imported: readonly ImportRow[];
}

export type Scores = Record<Arm, { readonly counts: Counts; readonly trial: Trial }>;

export interface Outcome {
  readonly id: string;
  /** A row has scores on both sides or on neither, so that the two columns are of the same rows. */
  readonly scores?: Scores;
  readonly failure?: Failure;
  readonly judgements: readonly Judgement[];
  /** In a replay, how the row scored when it was recorded. */
  readonly recorded?: Scores;
}

export async function runRows(run: Run, rows: readonly BenchRow[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const [at, row] of rows.entries()) {
    run.context.terminal.progress(`Row ${at + 1} of ${rows.length}: ${row.id}`);
    // The second review of a change finds the provider's prompt cache warm, so the two sides take turns.
    outcomes.push(await runRow(run, row, at % 2 === 0 ? ARMS : ARMS.toReversed()));
  }
  return outcomes;
}

async function runRow(run: Run, row: BenchRow, arms: readonly Arm[]): Promise<Outcome> {
  const { id } = row;
  const { folder, judge } = run;
  const [known, saved] = await Promise.all([knownOf(row), folder.load(id, RowState)]);
  const recorded = judge ? undefined : saved && scoresOf(saved, known);
  try {
    const source = await run.sources.of(row);
    const change = changeOf(source);
    const state: RowState =
      judge && saved?.change === change ? saved : { change, judgements: saved?.judgements ?? [] };
    const keep = (): Promise<void> => (judge ? folder.save(id, state) : Promise.resolve());

    for (const arm of arms) {
      // A saved diff has no base and so no past. A second review of it could differ only by chance.
      const side = source.kind === 'diff' ? 'withoutMemory' : arm;
      state[arm] = state[side] ??= await review(run, row, source, side);
      await keep();
    }
    for (const arm of ARMS) {
      const findings = state[arm]?.findings ?? [];
      if (countsOf(findings, known, state.judgements)) continue;
      state.judgements.push(await match(run, findings, known));
      await keep();
    }
    return { id, scores: scoresOf(state, known), judgements: state.judgements, recorded };
  } catch (error) {
    return { id, failure: failureOf(error), judgements: [], recorded };
  }
}

function changeOf(source: Source): string {
  if (source.kind === 'clone') return digest([source.base, source.head]);
  return digest([source.kind === 'diff' ? source.patch.toString('base64') : source.url]);
}

async function review(run: Run, row: BenchRow, source: Source, arm: Arm): Promise<Trial> {
  const { context, setup, imported } = run;
  const job = {
    model: run.reviewer,
    tape: run.folder.tapeOf(row.id, arm),
    embeddingModel: setup.embeddingModel,
    withHosts: source.kind === 'host' && run.judge !== undefined,
  };
  const plan = { row, source, imported, depth: setup.depth, useMemory: arm === 'withMemory' };
  const { result, resumed } = await run.meter.run(job, (bus) => runTrial(bus, context.terminal, plan));
  return resumed ? { ...result, seconds: null } : result;
}

async function match({ judge, meter }: Run, findings: readonly Claim[], known: Known): Promise<Judgement> {
  if (!judge) {
    throw new RowFailure(
      'not-recorded',
      'The recorded judge never saw some of its findings or issues. Record it again.',
    );
  }
  // In the order of their keys, so that the judge cannot tell the wrong comments from the right ones.
  const issues = [...known.golden, ...known.negative].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const { result } = await meter.run({ model: judge }, (bus) =>
    bus.request(MatchFindings, { findings: [...findings], issues }, PATIENTLY).catch(blaming('judge')),
  );
  const keys = { findings: findings.map(keyOf), issues: issues.map(keyOf) };
  return {
    ...keys,
    pairs: result.pairs.map(([finding, issue]) => [keys.findings[finding] ?? '', keys.issues[issue] ?? '']),
    usage: result.usage,
  };
}

function scoresOf(state: RowState, known: Known): Scores | undefined {
  const [withMemory, withoutMemory] = ARMS.map((arm) => {
    const trial = state[arm];
    const counts = trial && countsOf(trial.findings, known, state.judgements);
    return counts && { counts, trial };
  });
  return withMemory && withoutMemory && { withMemory, withoutMemory };
}

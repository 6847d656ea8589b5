import type { Bus } from '@precedent/bus';
import { DescribeChange, PATIENTLY, Usage, type Depth, type ImportRow } from '@precedent/contracts';
import type { Terminal } from '../../../terminal.js';
import { completeReview } from '../harness/complete-review.js';
import { claimOf } from '../harness/claim.js';
import { blaming, RowFailure } from '../harness/failure.js';
import { importRows, knownAt, learnRepository } from '../harness/past.js';
import type { Trial } from './results.js';
import type { BenchRow } from './rows.js';
import { openSource, type Source } from './sources.js';

export interface TrialPlan {
  readonly row: BenchRow;
  readonly source: Source;
  readonly depth: Depth;
  readonly useMemory: boolean;
  readonly imported: readonly ImportRow[];
}

/** Reviews one row as `precedent review` would, on services whose data folder is empty. */
export async function runTrial(bus: Bus, terminal: Terminal, plan: TrialPlan): Promise<Trial> {
  const { row, depth, useMemory, imported } = plan;
  const change = await openSource(bus, plan.source);
  const { files, committedMemory } = await bus
    .request(DescribeChange, { change }, PATIENTLY)
    .catch(blaming('incomplete-review'));
  if (files.length === 0)
    throw new RowFailure('empty-change', 'It changes no file. Check its base and head.');

  const started = performance.now();
  if (useMemory) {
    const pr = /(?:#|\/pulls?\/|\/pull-requests\/)(\d+)/.exec(`${row.url ?? ''} ${row.id}`)?.[1];
    const past = committedMemory
      ? knownAt(imported, committedMemory.asOf * 1000, pr ? Number(pr) : undefined)
      : [];
    if (past.length < imported.length) {
      terminal.notices([
        `${row.id}: ${past.length} of ${imported.length} imported memories are dated before it.`,
      ]);
    }
    terminal.notices(await learnRepository(bus, change).catch(blaming('memory')));
    terminal.notices(await importRows(bus, past).catch(blaming('memory')));
  }
  const learned = performance.now();
  const review = await completeReview(bus, change, depth, useMemory);
  const ended = performance.now();

  return {
    findings: review.findings.map(claimOf),
    precedents: review.precedents.length,
    usage: Usage.parse(review.usage),
    seconds: Math.round(ended - learned) / 1000,
    learningSeconds: Math.round(learned - started) / 1000,
  };
}

import { NO_USAGE, type Impact } from '@precedent/contracts';
import { narrowedTo } from '../change/source-file.js';
import { toFinding } from '../grounding/candidate.js';
import { track } from '../pull/tracking.js';
import { listPrecedents } from '../recall/precedents.js';
import type { Reading } from '../reuse/reader.service.js';
import { totalReuse, withReceipts } from '../reuse/receipt.js';
import type { Results } from './conclusion.js';
import { coverageOf } from './coverage.js';
import type { Background, Code, Job } from './job.js';
import type { Screened } from './screening.service.js';

interface Outcome extends Code, Background, Screened {
  /** Undefined when there was no model. */
  readonly reading: Reading | undefined;
  readonly impact: Impact;
}

/** Accounts for every file, and for a pull request carries its findings on to the next push. */
export async function resultsOf(
  { change, depth, session, reader, journal }: Job,
  outcome: Outcome,
): Promise<Results> {
  const { changed, files, fresh, reading, raised, rejected, graph } = outcome;
  const savings = new Map(reading?.savings);
  const unsettled = new Set(fresh.flatMap(({ units }) => units));
  for (const unit of files.flatMap(({ units }) => units))
    if (!unsettled.has(unit)) savings.set(unit, 'settled');

  const covered = coverageOf(changed, reading?.shortfalls ?? new Map(), reading !== undefined);
  const coverage = reading ? withReceipts(covered, files, savings) : covered;
  const questions = reading?.questions ?? [];
  const reread = narrowedTo(fresh, (unit) => (savings.get(unit) ?? 'near') === 'near');
  const round = {
    reader,
    changed,
    files,
    shown: reading && fresh,
    reread,
    coverage,
    raised,
    rejected,
    questions,
  };
  const reuse = totalReuse(coverage);
  return {
    title: change.title,
    model: session?.settings.id ?? null,
    depth,
    findings: raised.map(toFinding),
    withheld: outcome.withheld,
    questions: [...questions],
    precedents: listPrecedents(outcome.recalled),
    files: coverage,
    impact: outcome.impact,
    usage: { ...(session?.usage ?? NO_USAGE), reuse },
    anythingRead: reading ? reading.results.length > 0 || reuse.reused > 0 : files.length > 0,
    tracking:
      change.pull &&
      (await track(change.pull.tracking, {
        ...round,
        lostFindings: journal.lostFindings,
        unheard: graph.unheard,
      })),
  };
}

import { NO_USAGE, type Impact } from '@precedent/contracts';
import { narrowedTo } from '../change/source-file.js';
import { toFinding } from '../grounding/candidate.js';
import { contextDigests } from '../pull/digests.js';
import { track } from '../pull/tracking.js';
import { listPrecedents } from '../recall/precedents.js';
import type { Reading } from '../cache/cached-pass.js';
import { totalReuse, withReceipts, type Savings } from '../cache/receipt.js';
import type { Results } from './conclusion.js';
import { coverageOf } from '../notes/coverage.js';
import type { Background, Code, Job } from '../read/job.js';
import type { Screened } from '../screening/screening.service.js';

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
  const { changed, files, clusters, reading, raised, rejected, graph } = outcome;
  const savings: Savings = reading?.savings ?? new Map();
  const covered = coverageOf(changed, reading?.shortfalls ?? new Map(), reading !== undefined);
  const coverage = reading ? withReceipts(covered, files, savings) : covered;
  const questions = reading?.questions ?? [];
  const reread = narrowedTo(files, (unit) => (savings.get(unit) ?? 'near') === 'near');
  const round = {
    reader,
    changed,
    files,
    byModel: reading !== undefined,
    // Without the import graph every context looks changed, though nothing was mended.
    contexts: contextDigests(graph.impact.nodes.length > 0 ? clusters : []),
    reread,
    coverage,
    raised,
    rejected,
    questions,
    lostFindings: journal.lostFindings,
    unheard: graph.unheard,
  };
  const tracking = change.pull && (await track(change.pull.tracking, round));
  const units = tracking && (await reading?.packEntries?.(outcome, tracking));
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
    // Entries are checked whenever they are used, so a review that makes none passes the earlier ones on.
    tracking: units ? { ...tracking, units } : tracking,
  };
}

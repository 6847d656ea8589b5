import { NO_USAGE, type Citation, type Impact } from '@precedent/contracts';

import { totalReuse, withReceipts, type ReusedUnits } from '../cache/receipt.js';
import { narrowedTo } from '../change/source-file.js';
import type { Verified } from '../conventions/convention-verifier.service.js';
import { toFinding } from '../grounding/candidate.js';
import { coverageOf } from '../notes/coverage.js';
import { contextDigests } from '../pull/digests.js';
import { track } from '../pull/tracking.js';
import type { ReviewContext } from '../read/review-context.js';
import { listPrecedents } from '../recall/related-precedents.js';
import { withDocumentLink } from '../rulebook/document-links.js';
import type { Screened } from '../screening/screening.service.js';
import type { Results } from './conclusion.js';

/** Accounts for every file, and for a pull request carries its findings on to the next push. */
export async function resultsOf(
  context: ReviewContext,
  /** Undefined when there was no model. */
  found: Verified | undefined,
  screened: Screened,
  impact: Impact,
): Promise<Results> {
  const { change, depth, session, reader, notes, changed, files, fingerprinted, graph } = context;
  const { rulebook, recalled, memory } = context;
  const { raised, rejected, withheld } = screened;
  const reused: ReusedUnits = found?.reused ?? new Map();
  const covered = coverageOf(changed, found?.shortfalls ?? new Map(), found !== undefined);
  const coverage = found ? withReceipts(covered, files, reused) : covered;
  const questions = found?.questions ?? [];
  const reread = narrowedTo(files, (unit) => (reused.get(unit) ?? 'near') === 'near');
  const push = {
    reader,
    changed,
    files,
    byModel: found !== undefined,
    // Without the import graph every context looks changed, though nothing was mended.
    contexts: contextDigests(graph.impact.nodes.length > 0 ? fingerprinted : []),
    reread,
    coverage,
    raised,
    rejected,
    done: found?.done ?? [],
    questions,
    notes,
    precedentIds: new Set([...rulebook.rules, ...[...recalled.byPath.values()].flat()].map(({ id }) => id)),
    hasAllPrecedents: memory?.hasFailedToRecall === false && notes.problems.length === 0,
    incompleteSources: graph.incompleteSources,
  };
  const tracking = change.pull && (await track(change.pull.tracking, push));
  const units = tracking && (await found?.packEntries?.(screened, tracking));
  const reuse = totalReuse(coverage);
  const repository = { scope: context.request.scope, filesUrl: rulebook.filesUrl };
  const linked = <T extends Citation>(citation: T): T =>
    withDocumentLink(citation, notes.recalled, repository);
  return {
    title: change.title,
    model: session?.settings.id ?? null,
    depth,
    findings: raised.map(toFinding).map((one) => ({ ...one, citations: one.citations.map(linked) })),
    withheld,
    questions: [...questions],
    precedents: listPrecedents(context, screened, found).map(linked),
    files: coverage,
    impact,
    usage: { ...(session?.usage ?? NO_USAGE), reuse },
    anythingRead: found ? found.results.length > 0 || reuse.reused > 0 : files.length > 0,
    // Entries are checked whenever they are used, so a review that makes none passes the earlier ones on.
    tracking: units ? { ...tracking, units } : tracking,
  };
}

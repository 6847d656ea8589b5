import {
  hasCode,
  type ChangedFile,
  type FileCoverage,
  type TrackedFinding,
  type Tracking,
} from '@precedent/contracts';
import type { Unit } from '@precedent/source';
import type { ChangeReader } from '../change/change-reader.js';
import { toContextFile, type ReviewFile } from '../change/source-file.js';
import type { Candidate, Identified } from '../grounding/candidate.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import { quoteDigest, unitAt, unitDigest } from './digests.js';
import { afterPush, type FileNow } from './finding-state.js';

/** Tracking travels in comments, where room is short. */
const PROSE_CHARACTERS = 400;
const MAX_QUESTIONS = 8;
const UNITS_OF_A_QUESTION = 20;

/** One review of a pull request, as far as tracking needs it. */
export interface PushReview {
  readonly reader: ChangeReader;
  readonly changed: readonly ChangedFile[];
  readonly files: readonly ReviewFile[];
  readonly byModel: boolean;
  readonly contexts: ReadonlyMap<Unit, string>;
  /** The files and units that a model read in this review. */
  readonly reread: readonly ReviewFile[];
  readonly coverage: readonly FileCoverage[];
  readonly raised: readonly Identified[];
  readonly rejected: ReadonlySet<string>;
  /** The conventions that were found again, and that another part of the change now meets. */
  readonly done: readonly Candidate[];
  readonly questions: readonly string[];
  readonly notes: ReviewNotes;
  /** The rules and memories that this review had. */
  readonly precedentIds: ReadonlySet<string>;
  /** False if one may be missing only because it could not be read. */
  readonly hasAllPrecedents: boolean;
  /** The sources that were not asked or did not answer. Their earlier findings stay as they are. */
  readonly incompleteSources: ReadonlySet<TrackedFinding['source']>;
}

export async function track(earlier: Tracking, push: PushReview): Promise<Tracking> {
  const { raised, rejected, done } = push;
  const findings = new Map<string, TrackedFinding>();
  for (const finding of earlier.findings) {
    if (finding.state !== 'open') findings.set(finding.id, finding);
    else if (rejected.has(finding.id)) findings.set(finding.id, { ...finding, state: 'rejected' });
    else if (done.some(({ path, title }) => path === finding.path && title === finding.title))
      findings.set(finding.id, { ...finding, state: 'fixed' });
    else findings.set(finding.id, await unlessRaisedAgain(finding, push));
  }
  for (const finding of raised) {
    const wasRejected = findings.get(finding.id)?.state === 'rejected';
    findings.set(finding.id, { ...tracked(finding, push), ...(wasRejected && { wasRejected }) });
  }

  return { ...earlier, findings: [...findings.values()], questions: stillAsked(earlier, push) };
}

/**
 * A fault stays open until it is mended. A convention stays open only while reviews ask for it: its rule may be gone,
 * or another file may now meet it, and one that is left open counts against its lesson at the merge.
 */
async function unlessRaisedAgain(finding: TrackedFinding, push: PushReview): Promise<TrackedFinding> {
  const now = await nowOf(finding, push);
  if (!now) return finding;
  const hasPrecedent = finding.cites?.some((id) => push.precedentIds.has(id)) ?? true;
  const silenceCounts = hasPrecedent && !push.notes.mayHaveDropped(finding);
  const next = afterPush(finding, silenceCounts ? now : { ...now, reread: [] });
  const isWithdrawn = finding.convention && push.byModel && (hasPrecedent || push.hasAllPrecedents);
  return next.state === 'open' && isWithdrawn ? { ...next, state: 'outdated' } : next;
}

/** With a model, the cache returns the questions on reused code. With none, a question stays while some of its code does. */
function stillAsked(earlier: Tracking, { files, byModel, questions }: PushReview): Tracking['questions'] {
  const present = files.flatMap(({ units }) => units.map(unitDigest));
  if (!byModel) return earlier.questions.filter(({ units }) => units.some((unit) => present.includes(unit)));
  return questions
    .slice(0, MAX_QUESTIONS)
    .map((text) => ({ text, units: present.slice(0, UNITS_OF_A_QUESTION) }));
}

/** A file that is not cached, and has a reason beside it, was not read, or not to be relied on. */
function wasRead(path: string, { coverage }: PushReview): boolean {
  return coverage.some(
    (file) =>
      file.path === path &&
      (file.status === 'cached' || (file.status === 'reviewed' && file.reason === undefined)),
  );
}

/** Undefined when this review cannot tell. */
async function nowOf({ path, source, side }: TrackedFinding, push: PushReview): Promise<FileNow | undefined> {
  const { changed, files, contexts, byModel, reader } = push;
  const unread = { units: [], reread: [], contexts, byModel };
  const entry = changed.find((file) => file.path === path) ?? changed.find((file) => file.oldPath === path);
  if (entry?.excluded?.status === 'failed' || push.incompleteSources.has(source)) return undefined;
  if (source !== 'model' || (entry?.change === 'deleted' && side === 'new')) {
    return { file: undefined, ...unread };
  }

  const file = files.find((candidate) => candidate.path === entry?.path);
  if (file) {
    const reread = push.reread.find((candidate) => candidate.path === file.path)?.units ?? [];
    return reread.length > 0 && !wasRead(file.path, push)
      ? undefined
      : { file, units: file.units, reread, contexts, byModel };
  }
  try {
    return { file: await toContextFile(path, await reader.file(path)), ...unread };
  } catch (error) {
    if (!hasCode(error, 'not-found', 'invalid-input', 'too-large')) throw error;
    return error.code === 'not-found' ? { file: undefined, ...unread } : undefined;
  }
}

function tracked(finding: Identified, { files, contexts }: PushReview): TrackedFinding {
  const { id, path, line, side, severity, category, source, title, symbol } = finding;
  const unit = unitAt(files.find((file) => file.path === path)?.units ?? [], side, line);
  const clip = (text: string): string =>
    text.length > PROSE_CHARACTERS ? `${text.slice(0, PROSE_CHARACTERS).toWellFormed()}…` : text;
  return {
    ...{ id, path, line, side, severity, category, source, title, symbol },
    impact: clip(finding.impact),
    fix: clip(finding.fix),
    ...(finding.convention && { convention: true, cites: finding.citations.map(({ memoryId }) => memoryId) }),
    state: 'open',
    quoteDigest: quoteDigest(finding.quote.split('\n')),
    unitDigest: unit && unitDigest(unit),
    contextDigest: unit && contexts.get(unit),
  };
}

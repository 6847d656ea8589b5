import {
  hasCode,
  type ChangedFile,
  type FileCoverage,
  type TrackedFinding,
  type Tracking,
} from '@precedent/contracts';
import type { ChangeReader } from '../change/change-reader.js';
import { toContextFile, type ReviewFile } from '../change/source-file.js';
import type { Identified } from '../grounding/candidate.js';
import { quoteDigest, unitAt, unitDigest } from './digests.js';
import { fateOf, type Now } from './fate.js';

/** Tracking travels in comments, where room is short. */
const PROSE_CHARACTERS = 400;
const MAX_QUESTIONS = 8;
const UNITS_OF_A_QUESTION = 20;

/** One review of a pull request, as far as tracking needs it. */
export interface Round {
  readonly reader: ChangeReader;
  readonly changed: readonly ChangedFile[];
  readonly files: readonly ReviewFile[];
  /** The files and units that were given to a model, or that the cache answered for. Undefined when there was no model. */
  readonly shown: readonly ReviewFile[] | undefined;
  /** Those of them that a model read in this review. */
  readonly reread: readonly ReviewFile[];
  readonly coverage: readonly FileCoverage[];
  readonly raised: readonly Identified[];
  readonly rejected: ReadonlySet<string>;
  readonly questions: readonly string[];
  readonly lostFindings: boolean;
  /** The sources that were not asked or did not answer, and whose silence so says nothing. */
  readonly unheard: ReadonlySet<TrackedFinding['source']>;
}

export async function track(earlier: Tracking, round: Round): Promise<Tracking> {
  const { files, shown, raised, rejected } = round;
  const findings = new Map<string, TrackedFinding>();
  for (const finding of earlier.findings) {
    if (finding.state !== 'open') findings.set(finding.id, finding);
    else if (rejected.has(finding.id)) findings.set(finding.id, { ...finding, state: 'rejected' });
    else {
      const now = await nowOf(finding, round);
      findings.set(finding.id, now ? fateOf(finding, now) : finding);
    }
  }
  for (const finding of raised) {
    const wasRejected = findings.get(finding.id)?.state === 'rejected';
    findings.set(finding.id, { ...tracked(finding, files), ...(wasRejected && { wasRejected }) });
  }

  const read = new Set([
    ...earlier.units,
    ...(shown ?? []).filter(({ path }) => wasRead(path, round)).flatMap(({ units }) => units.map(unitDigest)),
  ]);
  const units = files.flatMap((file) => file.units.map(unitDigest)).filter((unit) => read.has(unit));
  return {
    units: [...new Set(units)],
    findings: [...findings.values()],
    questions: stillAsked(earlier, round),
  };
}

/** A question stands while some of the code that it was asked of is there, and has not been read again. */
function stillAsked(earlier: Tracking, { files, shown = [], questions }: Round): Tracking['questions'] {
  const digestsOf = (some: readonly ReviewFile[]): string[] =>
    some.flatMap(({ units }) => units.map(unitDigest));
  const reread = digestsOf(shown);
  const unread = new Set(digestsOf(files)).difference(new Set(reread));
  return [
    ...questions.map((text) => ({ text, units: reread.slice(0, UNITS_OF_A_QUESTION) })),
    ...earlier.questions.filter(
      ({ text, units }) => !questions.includes(text) && units.some((unit) => unread.has(unit)),
    ),
  ].slice(0, MAX_QUESTIONS);
}

/** A file that is not cached, and has a reason beside it, was not read, or not to be relied on. */
function wasRead(path: string, { coverage }: Round): boolean {
  return coverage.some(
    (file) =>
      file.path === path &&
      (file.status === 'cached' || (file.status === 'reviewed' && file.reason === undefined)),
  );
}

/** Undefined when this review cannot tell. */
async function nowOf({ path, source, side }: TrackedFinding, round: Round): Promise<Now | undefined> {
  const { changed, files, shown, reader } = round;
  const byModel = shown !== undefined;
  const entry = changed.find((file) => file.path === path) ?? changed.find((file) => file.oldPath === path);
  if (entry?.excluded?.status === 'failed' || round.unheard.has(source)) return undefined;
  if (source !== 'model' || (entry?.change === 'deleted' && side === 'new')) {
    return { file: undefined, units: [], reread: [], byModel };
  }

  const file = files.find((candidate) => candidate.path === entry?.path);
  if (file) {
    const reread = round.reread.find((candidate) => candidate.path === file.path)?.units ?? [];
    return reread.length > 0 && !wasRead(file.path, round)
      ? undefined
      : { file, units: file.units, reread: round.lostFindings ? [] : reread, byModel };
  }
  try {
    return { file: await toContextFile(path, await reader.file(path)), units: [], reread: [], byModel };
  } catch (error) {
    if (!hasCode(error, 'not-found', 'invalid-input', 'too-large')) throw error;
    return error.code === 'not-found' ? { file: undefined, units: [], reread: [], byModel } : undefined;
  }
}

function tracked(finding: Identified, files: readonly ReviewFile[]): TrackedFinding {
  const { id, path, line, side, severity, category, source, title, symbol } = finding;
  const unit = unitAt(files.find((file) => file.path === path)?.units ?? [], side, line);
  const clip = (text: string): string =>
    text.length > PROSE_CHARACTERS ? `${text.slice(0, PROSE_CHARACTERS).toWellFormed()}…` : text;
  return {
    ...{ id, path, line, side, severity, category, source, title, symbol },
    impact: clip(finding.impact),
    fix: clip(finding.fix),
    state: 'open',
    quoteDigest: quoteDigest(finding.quote.split('\n')),
    unitDigest: unit && unitDigest(unit),
  };
}

import { pathMatcher } from '@precedent/config';
import type { ChangeOutline, Depth, Lookup, Memory } from '@precedent/contracts';
import type { Fingerprinted } from '@precedent/source';
import { bundle, pathsOf, type Bundle } from '../bundles/bundle.js';
import type { ChangeReader } from '../change/change-reader.js';
import { toContextFile, type ReviewFile, type SourceFile } from '../change/source-file.js';
import type { Consulted } from '../graph/consult-graph.js';
import { graphSections } from '../graph/graph-briefing.js';
import { isSerious } from '../grounding/quality-bar.js';
import type { Candidate } from '../grounding/candidate.js';
import { fileNamed, ground } from '../grounding/ground.js';
import { converse } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import type { JsonSchema } from '../model/model.js';
import type { ModelSession } from '../model/session.js';
import { briefing, relatedSection, section } from '../prompts/briefing.js';
import { relatedRows, type RelatedRows } from '../prompts/related-code.js';
import { FIND_PROMPT, REFUTE_PROMPT } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';
import { Labels, type Recalled } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';
import type { Answered } from '../stored-reviews/answers.store.js';
import type { Journal } from '../notes/review-notes.js';
import { FIND_SCHEMA, FindAnswer, REFUTE_SCHEMA, RefuteAnswer, type Draft } from '../prompts/answers.js';
import { RepositoryTools } from './repository-tools.js';
import { requote } from './requote.js';

const FIND_ROUNDS = 6;
const REFUTE_ROUNDS = 3;
/** The rest of a call is kept for the definitions that its edits use. */
const EDITS_SHARE = 0.75;

/** What every bundle of one review shares. */
export interface Inspection {
  readonly change: ChangeOutline;
  readonly answered: Answered | undefined;
  readonly files: readonly SourceFile[];
  readonly clusters: readonly Fingerprinted<ReviewFile>[];
  readonly recalled: Recalled;
  readonly graph: Consulted;
  readonly depth: Depth;
  readonly session: ModelSession;
  readonly reader: ChangeReader;
  readonly memory: TeamMemory | undefined;
  readonly journal: Journal;
}

/** What one conversation is to read, and how it is asked. */
export interface Assignment {
  readonly bundle: Bundle;
  readonly related: RelatedRows;
  readonly system: string;
  readonly schema: JsonSchema;
  brief(labels: Labels): string;
  /** Adds what the model was not asked to repeat. */
  complete?(result: BundleResult): BundleResult;
  /** A fuller reading is to be had, so an answer that misquotes the code is set aside and costs the review nothing. */
  readonly isTentative?: boolean;
}

export interface BundleResult {
  readonly bundle: Bundle;
  readonly candidates: readonly Candidate[];
  readonly questions: readonly string[];
  /** The changed files that lost a serious finding to grounding: the one it named, or else the whole bundle. */
  readonly doubted: readonly string[];
  /** The labels of the earlier findings that the model says are fixed. */
  readonly resolved: readonly string[];
  /** What else the model was shown. */
  readonly memories: readonly Memory[];
  readonly lookups: readonly Lookup[];
}

/** Thrown for a tentative assignment whose answer cannot be used. */
export class SetAside extends Error {}

/** Packs the files into calls of at most `maxTokens` of code each, the definitions that they use included. */
export function assignmentsFor(
  inspection: Inspection,
  files: readonly ReviewFile[],
  maxTokens = inspection.session.settings.bundleTokens,
): Assignment[] {
  return bundle(files, maxTokens * EDITS_SHARE).map((one) => afresh(inspection, one, maxTokens));
}

export function afresh(
  { change, clusters, recalled, answered, graph, session }: Inspection,
  bundle: Bundle,
  maxTokens = session.settings.bundleTokens,
): Assignment {
  const related = relatedRows(clusters, bundle, maxTokens);
  return {
    bundle,
    related,
    system: FIND_PROMPT,
    schema: FIND_SCHEMA,
    brief: (labels) =>
      briefing(change, bundle, recalled, labels, answered, [
        ...graphSections(graph, pathsOf(bundle)),
        relatedSection(related),
      ]),
  };
}

/** Finds, grounds, then tries to refute. Rejects with a `ModelFailure` when the bundle went unread. */
export async function inspectBundle(inspection: Inspection, assignment: Assignment): Promise<BundleResult> {
  const { bundle, system, schema } = assignment;
  const { change, depth, session, reader, memory, journal } = inspection;
  const labels = new Labels();
  const text = assignment.brief(labels);
  const toolbox = depth === 'thorough' ? new RepositoryTools(reader, memory, labels) : undefined;

  const answer = await converse(session, {
    system,
    text,
    schema,
    answer: FindAnswer,
    toolbox,
    toolRounds: FIND_ROUNDS,
  });
  const drafts = answer.findings.filter((draft) => draft !== undefined);
  if (drafts.length < answer.findings.length) {
    journal.problem("Some of the model's findings were not in the requested form, and are missing.");
  }

  const questions = answer.questions.filter((question) => question !== undefined);
  if (questions.length < answer.questions.length) {
    journal.problem("Some of the model's questions were not in the requested form, and are missing.");
  }

  const files = [...inspection.files, ...(await contextFiles(inspection, assignment, toolbox, drafts))];
  const serious = drafts.filter((draft) => isSerious(draft, change.config.minSeverity));
  const misquoted = serious.filter((draft) => {
    const result = ground(draft, files, labels);
    return 'flaw' in result && result.flaw === 'quote-not-found';
  });
  if (assignment.isTentative && misquoted.length > 0) throw new SetAside();
  const requoted = toolbox && (await requote(session, text, toolbox, misquoted));

  const doubted: string[] = [];
  const grounded = drafts.flatMap((draft) => {
    const result = ground(requoted?.get(draft) ?? draft, files, labels);
    if ('candidate' in result) return result.candidate;
    journal.dropped(result.flaw);
    if (serious.includes(draft)) {
      const changed = fileNamed(draft.path, inspection.files);
      journal.ungrounded(draft.severity, fileNamed(draft.path, files)?.path);
      doubted.push(...(changed ? [changed.path] : pathsOf(bundle)));
    }
    return [];
  });
  const candidates = toolbox ? await withoutRefuted(inspection, text, toolbox, grounded) : grounded;
  const result = {
    bundle,
    candidates,
    questions: questions.filter(Boolean),
    doubted,
    resolved: answer.resolved,
    memories: labels.given,
    lookups: toolbox?.lookups ?? [],
  };
  return assignment.complete?.(result) ?? result;
}

/** The files outside the change that the model was shown or asked for, and that a finding names. */
async function contextFiles(
  { change, files, reader }: Inspection,
  { related }: Assignment,
  toolbox: RepositoryTools | undefined,
  drafts: readonly Draft[],
): Promise<SourceFile[]> {
  const ignored = pathMatcher(change.config.ignore);
  const named = [...new Set([...related.keys(), ...(toolbox?.filesRead.keys() ?? [])])].filter(
    (path) =>
      !ignored(path) &&
      !files.some((file) => file.path === path) &&
      drafts.some((draft) => draft.path.endsWith(path)),
  );
  return Promise.all(
    named.map(async (path) => toContextFile(path, toolbox?.filesRead.get(path) ?? (await reader.file(path)))),
  );
}

async function withoutRefuted(
  { session, journal }: Inspection,
  text: string,
  toolbox: RepositoryTools,
  candidates: readonly Candidate[],
): Promise<readonly Candidate[]> {
  if (candidates.length === 0) return candidates;
  const listed = candidates.map(({ path, side, line, quote, category, title, impact, fix }, index) =>
    fence({ finding: `F${index + 1}`, path, side, line, category }, [quote, title, impact, fix].join('\n\n')),
  );
  try {
    const { refuted } = await converse(session, {
      system: REFUTE_PROMPT,
      text: `${text}\n\n${section('The findings to refute', listed)}`,
      schema: REFUTE_SCHEMA,
      answer: RefuteAnswer,
      toolbox,
      toolRounds: REFUTE_ROUNDS,
    });
    const named = refuted.filter(({ reason }) => reason.trim()).map(({ finding }) => finding.toUpperCase());
    const standing = candidates.filter((_, index) => !named.includes(`F${index + 1}`));
    journal.dropped('refuted', candidates.length - standing.length);
    return standing;
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    journal.problem(`Some findings got no second look. ${error.message}`);
    return candidates;
  }
}

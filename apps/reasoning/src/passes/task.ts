import type { Lookup, Memory } from '@precedent/contracts';
import { bundle, pathsOf, type Bundle } from '../bundles/bundle.js';
import type { ReviewFile } from '../change/source-file.js';
import { graphSections } from '../graph/graph-briefing.js';
import type { Candidate } from '../grounding/candidate.js';
import type { JsonSchema } from '../model/model.js';
import { findSchema } from '../prompts/answers.js';
import { briefing, relatedSection } from '../prompts/briefing.js';
import { relatedRows, type RelatedRows } from '../prompts/related-code.js';
import { withRulebook } from '../prompts/rulebook.js';
import { FINDINGS_PROMPT } from '../prompts/system-prompts.js';
import type { MemoryLabels } from '../recall/precedents.js';
import { answersFor, type PassContext } from './passes.js';

/** The rest of a call is kept for the definitions that its edits use. */
const EDITS_SHARE = 0.75;

/** One bundle for the model to review, and how it is asked. */
export interface Task {
  readonly bundle: Bundle;
  readonly related: RelatedRows;
  readonly system: string;
  readonly schema: JsonSchema;
  brief(labels: MemoryLabels): string;
  /** Adds the earlier findings that the model was told not to repeat. */
  complete?(result: BundleResult): BundleResult;
  /** Set for a near match. If its answer cannot be used, the code is reviewed in full instead. */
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
  /** What else the model was shown, besides the rulebook. */
  readonly memories: readonly Memory[];
  readonly lookups: readonly Lookup[];
}

/** Thrown for a tentative task whose answer cannot be used. */
export class UnusableAnswer extends Error {}

/** Packs the files into calls of at most `maxTokens` of code each, the definitions that they use included. */
export function tasksFor(
  context: PassContext,
  files: readonly ReviewFile[],
  maxTokens = context.session.settings.bundleTokens,
): Task[] {
  return bundle(files, maxTokens * EDITS_SHARE).map((one) => taskFor(context, one, maxTokens));
}

export function taskFor(
  { change, fingerprinted, rulebook, recalled, answered, graph, session, pass }: PassContext,
  bundle: Bundle,
  maxTokens = session.settings.bundleTokens,
): Task {
  const related = relatedRows(fingerprinted, bundle, maxTokens);
  const earlier = change.pull?.tracking.findings.filter((finding) => answersFor(pass, finding)) ?? [];
  return {
    bundle,
    related,
    system: withRulebook(`${FINDINGS_PROMPT}\n${pass.job}`, rulebook),
    schema: findSchema(pass.seeks.includes('conventions')),
    brief: (labels) =>
      briefing({ change, recalled, answered, earlier }, bundle, labels, [
        ...graphSections(graph, pathsOf(bundle)),
        relatedSection(related),
      ]),
  };
}

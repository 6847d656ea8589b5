import { isForFinder, MaterialKind, NO_RULES, type Memory } from '@precedent/contracts';
import type { ModelSession } from '../model/session.js';
import { readPrompt } from '../prompts/system-prompts.js';
import type { ReviewContext } from '../read/review-context.js';
import { onlyRecalled } from '../recall/precedents.js';

/** One thing that the model looks for in a change. Each pass is cached apart. */
export interface Pass {
  /** What to look for. It follows prompts/findings.md, which says what the model is given and how to answer. */
  readonly job: string;
  /** Faults are sought with tools. Conventions are sought with the rulebook and the team's earlier remarks. */
  readonly seeks: readonly ('faults' | 'conventions')[];
  /** Asks only about what differs from a near match. Without it, such an edit is reviewed in full. */
  readonly revisePrompt?: string;
}

/** To add a pass, write its job in apps/reasoning/prompts, and add a line here. */
export const PASSES: readonly Pass[] = [
  { job: readPrompt('bugs'), seeks: ['faults'], revisePrompt: readPrompt('revise') },
  { job: readPrompt('conventions'), seeks: ['conventions'] },
];

/** A review as one pass sees it: `rulebook` and `recalled` hold only what that pass is shown. */
export interface PassContext extends ReviewContext {
  readonly session: ModelSession;
  readonly pass: Pass;
}

/** The passes that have work to do. At fast depth they are one, so that one call does every job. */
export function passesOf(context: ReviewContext, session: ModelSession): PassContext[] {
  const wanted = PASSES.filter(({ seeks }) => seeks.includes('faults') || hasPrecedents(context));
  return (context.depth === 'fast' ? [together(wanted)] : wanted).map((pass) => ({
    ...context,
    ...shownTo(pass, context),
    session,
    pass,
  }));
}

/** Whether this pass is the one to say if an earlier finding still holds. */
export function answersFor({ seeks }: Pass, { convention }: { convention?: boolean }): boolean {
  return seeks.includes(convention ? 'conventions' : 'faults');
}

/** The search for bugs gets no rules, so that it stays cached when one of them changes. */
function shownTo(
  { seeks }: Pass,
  { rulebook, recalled }: ReviewContext,
): Pick<ReviewContext, 'rulebook' | 'recalled'> {
  if (!seeks.includes('conventions'))
    return { rulebook: NO_RULES, recalled: { ...onlyRecalled(recalled, wentWrong), patterns: [] } };
  // Lessons come in the rulebook.
  return { rulebook, recalled: onlyRecalled(recalled, ({ kind }) => MaterialKind.safeParse(kind).success) };
}

function hasPrecedents({ rulebook, recalled }: ReviewContext): boolean {
  const isRemark = (memory: Memory): boolean => isForFinder(memory) && !wentWrong(memory);
  return rulebook.rules.length > 0 || [...recalled.byPath.values()].flat().some(isRemark);
}

function wentWrong({ kind }: Memory): boolean {
  return kind === 'bug' || kind === 'incident' || kind === 'change';
}

function together(passes: readonly Pass[]): Pass {
  const revisePrompts = passes.map(({ job, revisePrompt }) => revisePrompt ?? job);
  return {
    job: passes.map(({ job }) => job).join('\n'),
    seeks: passes.flatMap(({ seeks }) => seeks),
    revisePrompt: revisePrompts.join('\n'),
  };
}

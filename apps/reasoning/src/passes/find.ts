import type { Candidate } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { FindAnswer, type Draft } from '../prompts/answers.js';
import { labelsWith } from '../prompts/rulebook.js';
import type { MemoryLabels } from '../recall/precedents.js';
import type { PassContext } from './passes.js';
import { RepositoryTools } from './repository-tools.js';
import type { BundleResult, Task } from './task.js';

const FIND_ROUNDS = 6;

/** What the model said of one bundle, and what it was shown. Later calls about the bundle add to `labels` and `toolbox`. */
export interface Answer {
  readonly task: Task;
  readonly briefing: string;
  readonly labels: MemoryLabels;
  /** Undefined at fast depth. */
  readonly toolbox: RepositoryTools | undefined;
  readonly drafts: readonly Draft[];
  readonly questions: readonly string[];
  readonly resolved: readonly string[];
}

/** Asks the model about one bundle. Rejects with a `ModelFailure` when it gives no answer. */
export async function find(
  { depth, session, reader, memory, rulebook, pass, notes }: PassContext,
  task: Task,
): Promise<Answer> {
  const labels = labelsWith(rulebook);
  const briefing = task.brief(labels);
  const toolbox = depth === 'thorough' ? new RepositoryTools(reader, memory, labels) : undefined;
  const { findings, questions, resolved } = await converse(session, {
    system: task.system,
    text: briefing,
    schema: task.schema,
    answer: FindAnswer,
    toolbox: pass.seeks.includes('faults') ? toolbox : undefined,
    toolRounds: FIND_ROUNDS,
  });

  const wellFormed = <T>(items: readonly (T | undefined)[], noun: string): T[] => {
    if (items.includes(undefined))
      notes.problem(`Some of the model's ${noun} were not in the requested form, and are missing.`);
    return items.filter((item) => item !== undefined);
  };
  return {
    ...{ task, briefing, labels, toolbox, resolved },
    // Conventions stay in this order unless a verifier ranks them.
    drafts: wellFormed(findings, 'findings').sort((a, b) => (a.letPass ?? 0) - (b.letPass ?? 0)),
    questions: wellFormed(questions, 'questions').filter(Boolean),
  };
}

export function bundleResult(
  { rulebook }: PassContext,
  { task, labels, toolbox, questions, resolved }: Answer,
  candidates: readonly Candidate[],
  doubted: readonly string[],
): BundleResult {
  const memories = labels.given.slice(rulebook.rules.length);
  const shown = { bundle: task.bundle, memories, lookups: toolbox?.lookups ?? [] };
  const result = { ...shown, candidates, questions, doubted, resolved };
  return task.complete?.(result) ?? result;
}

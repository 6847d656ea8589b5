import type { ModelSession } from '../model/session.js';
import { readPrompt } from '../prompts/system-prompts.js';
import type { ReviewContext } from '../read/review-context.js';

/** One thing that the model looks for in a change. Its prompts are in its cache keys, so each is cached apart. */
export interface Pass {
  readonly findPrompt: string;
  /** Asks only about what differs from a near match. Without it, such an edit is reviewed in full. */
  readonly revisePrompt?: string;
}

/** To add a pass, write its prompt in apps/reasoning/prompts, and add a line here. */
export const PASSES: readonly Pass[] = [
  { findPrompt: readPrompt('find'), revisePrompt: readPrompt('revise') },
];

export interface PassContext extends ReviewContext {
  readonly session: ModelSession;
  readonly pass: Pass;
}

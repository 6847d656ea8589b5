import type { Candidate } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import { REFUTE_SCHEMA, RefuteAnswer } from '../prompts/answers.js';
import { section } from '../prompts/briefing.js';
import { REFUTE_PROMPT } from '../prompts/system-prompts.js';
import { fence } from '../prompts/untrusted.js';
import type { Answer } from './find.js';
import type { PassContext } from './passes.js';

const REFUTE_ROUNDS = 3;

/** At thorough depth, a second conversation tries to refute each finding. Returns those that it could not. */
export async function verify(
  { session, notes }: PassContext,
  { briefing, toolbox }: Answer,
  candidates: readonly Candidate[],
): Promise<readonly Candidate[]> {
  if (!toolbox || candidates.length === 0) return candidates;
  const listed = candidates.map(({ path, side, line, quote, category, title, impact, fix }, index) =>
    fence({ finding: `F${index + 1}`, path, side, line, category }, [quote, title, impact, fix].join('\n\n')),
  );
  try {
    const { refuted } = await converse(session, {
      system: REFUTE_PROMPT,
      text: `${briefing}\n\n${section('The findings to refute', listed)}`,
      schema: REFUTE_SCHEMA,
      answer: RefuteAnswer,
      toolbox,
      toolRounds: REFUTE_ROUNDS,
    });
    const named = refuted.filter(({ reason }) => reason.trim()).map(({ finding }) => finding.toUpperCase());
    const standing = candidates.filter((_, index) => !named.includes(`F${index + 1}`));
    notes.dropped('refuted', candidates.length - standing.length);
    return standing;
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    notes.problem(`Some findings got no second look. ${error.message}`);
    return candidates;
  }
}

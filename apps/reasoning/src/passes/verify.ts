import type { Candidate } from '../grounding/candidate.js';
import { converse } from '../model/conversation.js';
import { ModelFailure } from '../model/failure.js';
import { REFUTE_SCHEMA, RefuteAnswer } from '../prompts/answers.js';
import { citedSection, findingsSection } from '../prompts/findings.js';
import { REFUTE_PROMPT } from '../prompts/system-prompts.js';
import type { Answer } from './find.js';
import type { PassContext } from './passes.js';

const REFUTE_ROUNDS = 3;

/** At thorough depth, a second conversation tries to refute each fault. Returns the findings that are left. */
export async function verify(
  { session, rulebook, notes }: PassContext,
  { briefing, labels, toolbox }: Answer,
  candidates: readonly Candidate[],
): Promise<readonly Candidate[]> {
  const faults = candidates.filter(({ convention }) => !convention);
  if (!toolbox || faults.length === 0) return candidates;
  const cited = new Set(faults.flatMap(({ citations }) => citations.map(({ memoryId }) => memoryId)));
  const rules = rulebook.rules.filter(({ id }) => cited.has(id));
  const text = [
    briefing,
    citedSection(rules, labels),
    findingsSection('The findings to refute', faults, labels),
  ];
  try {
    const { refuted } = await converse(session, {
      system: REFUTE_PROMPT,
      text: text.filter(Boolean).join('\n\n'),
      schema: REFUTE_SCHEMA,
      answer: RefuteAnswer,
      toolbox,
      toolRounds: REFUTE_ROUNDS,
    });
    const named = refuted.filter(({ reason }) => reason.trim()).map(({ finding }) => finding.toUpperCase());
    const standing = candidates.filter(
      (one) => one.convention || !named.includes(`F${faults.indexOf(one) + 1}`),
    );
    notes.dropped('refuted', candidates.length - standing.length);
    return standing;
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    notes.problem(`Some findings got no second look. ${error.message}`);
    return candidates;
  }
}

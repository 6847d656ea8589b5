import { citationOf, type Detection, type Memory } from '@precedent/contracts';
import type { FingerprintMatch } from './fingerprints/fingerprint.js';
import { isAboutSecurity, short, subjectOf } from './messages.js';
import type { Episode } from './mined-history.store.js';

const OUTCOME = '\nOutcome: ';
const MAX_OUTCOME_LENGTH = 500;

export function detectionOf(
  { kind, commit, target }: Episode,
  match: FingerprintMatch,
  memory: Memory,
): Detection {
  const whole = memory.text.slice(memory.text.lastIndexOf(OUTCOME) + OUTCOME.length);
  const outcome =
    whole.length > MAX_OUTCOME_LENGTH ? `${whole.slice(0, MAX_OUTCOME_LENGTH).toWellFormed()}…` : whole;
  const subject = `"${subjectOf(memory.text)}"`;
  const common = {
    ...match,
    severity: 'major' as const,
    citations: [citationOf(memory)],
    anchor: `${kind} ${commit}`,
  };
  if (kind === 'revert') {
    return {
      ...common,
      category: 'correctness',
      title: `This brings back a change that ${short(commit)} reverted`,
      impact: `${target ? `Commit ${short(target)}, ${subject}, made the same change.` : 'The same change was made before.'} ${outcome}`,
      fix: `Check that what led to ${short(commit)} no longer holds, and say so in the description. Otherwise leave this out.`,
    };
  }
  return {
    ...common,
    category: isAboutSecurity(memory.text) ? 'security' : 'correctness',
    title: `This removes the fix from ${short(commit)}`,
    impact: `These lines were added by ${subject}, so that fault may come back. ${outcome}`,
    fix: `Keep these lines, or show with a test that the case which ${short(commit)} fixed is still handled.`,
  };
}

import type { Severity } from '@precedent/contracts';
import { rankOf, type Candidate } from '../grounding/candidate.js';
import type { Journal } from '../notes/review-notes.js';

export function atLeast(minimum: Severity, candidates: readonly Candidate[], journal: Journal): Candidate[] {
  const kept = candidates.filter(({ severity }) => rankOf(severity) <= rankOf(minimum));
  journal.dropped('below-minimum', candidates.length - kept.length);
  return kept;
}

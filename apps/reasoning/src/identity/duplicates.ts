import { mostSevereFirst, type Candidate } from '../grounding/candidate.js';
import type { SameIssue } from './same-issue.js';

const ABOUT_A_SECRET =
  /hard.?coded|(secret|credential|password|token|key).* (committed|in (the )?(source|code))/i;

/** Of the findings that describe one issue on the same lines, keeps the most severe. Scanners' findings win. */
export async function withoutDuplicates(
  candidates: readonly Candidate[],
  sameIssue: SameIssue,
): Promise<Candidate[]> {
  const ordered = candidates.toSorted(mostSevereFirst);
  const kept = ordered.filter(({ source }) => source !== 'model');
  for (const candidate of ordered.filter(({ source }) => source === 'model')) {
    const rivals = kept.filter((other) => overlap(candidate, other));
    if (rivals.some(({ source }) => source === 'secret') && ABOUT_A_SECRET.test(candidate.title)) continue;
    // A vulnerability must not vanish into a finding that memory may withhold more readily.
    const comparable = rivals.filter(
      (other) => other.category === 'security' || candidate.category !== 'security',
    );
    if (!(await sameIssue(candidate, comparable)).some(Boolean)) kept.push(candidate);
  }
  return kept.sort(mostSevereFirst);
}

function overlap(a: Candidate, b: Candidate): boolean {
  return a.path === b.path && a.side === b.side && a.line <= b.endLine && b.line <= a.endLine;
}

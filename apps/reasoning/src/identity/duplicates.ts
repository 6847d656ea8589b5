import { citingBoth, mostImportantFirst, type Candidate } from '../grounding/candidate.js';
import type { SameIssue } from './same-issue.js';

const QUALIFIER = String.raw`(?:(?!(?:and|with|without|for|of|to|in|on|over)\b)\S+ )`;
const SECRET = String.raw`${QUALIFIER}{0,4}\S*(secret|credential|password|passphrase|token|(api|private|access|signing|encryption|aws|ssh)[ _]?key|_key)s?\W?`;
const WRITTEN = '(hard.?coded|committed|checked.in|embedded|leaked|exposed|stored|plain.?text)';
const IN_THE_CODE = String.raw`(in|into|to) (the )?(source( code| control)?|code(base)?|repo(sitory)?|git|version control|config\w*( file)?|plain.?text|\S+\.\w+)`;

/** The whole title must say it: "Hard-coded token lifetime" is another issue. */
const ONLY_A_SECRET = new RegExp(
  `^((an? )?(hard.?coded|committed) ${SECRET}|${SECRET} ((is|are) )?(hard.?coded|committed)|${SECRET} ((is|are) )?(${WRITTEN} )?${IN_THE_CODE})( ${IN_THE_CODE})?\\.?$`,
  'i',
);

/** Whether a title says no more than the secret scan does. */
export function repeatsTheScan(title: string): boolean {
  return ONLY_A_SECRET.test(title.trim());
}

/** Of the findings that say one thing of the same lines, keeps the most important, with the citations of all. Scanners' findings win. */
export async function withoutDuplicates(
  candidates: readonly Candidate[],
  sameIssue: SameIssue,
): Promise<Candidate[]> {
  const ordered = candidates.toSorted(mostImportantFirst);
  const kept = ordered.filter(({ source }) => source !== 'model');
  for (const candidate of ordered.filter(({ source }) => source === 'model')) {
    const rivals = kept.filter((other) => overlap(candidate, other));
    if (rivals.some(({ source }) => source === 'secret') && repeatsTheScan(candidate.title)) continue;
    // A vulnerability must not vanish into a finding that memory may withhold more readily.
    const comparable = rivals.filter(
      (other) => other.category === 'security' || candidate.category !== 'security',
    );
    const same = comparable[(await sameIssue(candidate, comparable)).findIndex(Boolean)];
    if (!same) kept.push(candidate);
    else if (same.source === 'model') kept[kept.indexOf(same)] = citingBoth(same, candidate);
  }
  return kept.sort(mostImportantFirst);
}

function overlap(a: Candidate, b: Candidate): boolean {
  return a.path === b.path && a.side === b.side && a.line <= b.endLine && b.line <= a.endLine;
}

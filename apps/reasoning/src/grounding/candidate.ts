import { Severity, type Finding, type FindingFacts } from '@precedent/contracts';

/** A grounded finding that has no id yet, and that memory has not screened. */
export interface Candidate
  extends Omit<Finding, 'id'>, Pick<FindingFacts, 'quote' | 'symbol' | 'codeHash' | 'around'> {
  readonly oldPath?: string;
  /** What stays the same when lines move or the wording changes: the first quoted line, or the secret's fingerprint. */
  readonly anchor: string;
}

export interface Identified extends Candidate {
  readonly id: string;
}

export function toFinding({
  quote,
  symbol,
  codeHash,
  around,
  oldPath,
  anchor,
  id,
  ...rest
}: Identified): Finding {
  return { id, ...rest };
}

export function toFacts(finding: Identified): FindingFacts {
  const { id, path, category, title, impact, fix, source, quote, symbol, codeHash, around } = finding;
  const citedMemoryIds = finding.citations.map((citation) => citation.memoryId);
  return { id, path, category, title, impact, fix, source, quote, symbol, codeHash, around, citedMemoryIds };
}

export function rankOf(severity: Severity): number {
  return Severity.options.indexOf(severity);
}

/** Faults come first, the most severe of them first. Conventions are ranked already, and keep their order. */
export function mostImportantFirst(a: Candidate, b: Candidate): number {
  if (a.convention || b.convention) return Number(a.convention) - Number(b.convention);
  return rankOf(a.severity) - rankOf(b.severity) || a.path.localeCompare(b.path, 'en') || a.line - b.line;
}

/** Two passes may find one thing, and only one of them is shown the rule that it breaks. */
export function citingBoth(kept: Candidate, other: Candidate): Candidate {
  const citations = new Map([...kept.citations, ...other.citations].map((one) => [one.memoryId, one]));
  return { ...kept, citations: [...citations.values()] };
}

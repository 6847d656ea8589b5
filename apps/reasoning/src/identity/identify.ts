import { digest, type Scope } from '@precedent/contracts';
import type { Candidate, Identified } from '../grounding/candidate.js';
import type { FindingStore, KnownFinding } from './findings.store.js';
import { wordingOf, type SameIssue } from './same-issue.js';

const ID_LENGTH = 12;

/**
 * Gives each finding the id that the same issue had on the same code before, or else a new one. Neither line
 * numbers nor wording go into an id, so it survives moved lines, rebases, renamed files and rewording.
 */
export async function identify(
  scope: Scope,
  candidates: readonly Candidate[],
  store: FindingStore,
  sameIssue: SameIssue,
): Promise<Identified[]> {
  const identified: Identified[] = [];
  const taken = new Set<string>();

  for (const candidate of candidates) {
    const place = placeOf(candidate.path, candidate);
    const known = await store.knownAt(scope, place);
    if (candidate.oldPath) known.push(...(await store.knownAt(scope, placeOf(candidate.oldPath, candidate))));

    const unclaimed = known.filter(({ id }) => !taken.has(id));
    const match = await bestMatch(candidate, unclaimed, sameIssue);
    const id =
      match?.id ??
      newId(scope, place, candidate, (used) => taken.has(used) || known.some((k) => k.id === used));
    await store.addKnown(scope, place, match ?? { id, ...wordingOf(candidate) });
    taken.add(id);
    identified.push({ ...candidate, id });
  }
  return identified;
}

/** A vulnerability never takes the id of another kind of finding, whose rejection would then cover it. */
function placeOf(path: string, { side, source, anchor, category }: Candidate): string {
  return digest([path, side, source, anchor, category === 'security']);
}

async function bestMatch(
  candidate: Candidate,
  known: readonly KnownFinding[],
  sameIssue: SameIssue,
): Promise<KnownFinding | undefined> {
  const scores = await sameIssue(candidate, known);
  const best = Math.max(0, ...scores);
  return best > 0 ? known[scores.indexOf(best)] : undefined;
}

/** The first finding of its category at a place gets the same id on every machine. */
function newId(
  scope: Scope,
  place: string,
  { category }: Candidate,
  isUsed: (id: string) => boolean,
): string {
  for (let ordinal = 0; ; ordinal++) {
    const id = digest([scope, place, category, ordinal], ID_LENGTH);
    if (!isUsed(id)) return id;
  }
}

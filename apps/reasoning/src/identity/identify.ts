import { digest, isErased, titleDigest, type Scope } from '@precedent/contracts';
import type { SourceFile } from '../change/source-file.js';
import type { Candidate, Identified } from '../grounding/candidate.js';
import type { FindingStore, KnownFinding } from './findings.store.js';
import { wordingOf, type SameIssue } from './same-issue.js';
import { fitOf, Surroundings, type Site } from './site.js';

const ID_LENGTH = 12;

/**
 * Gives each finding the id that the same issue had on the same code before, or else a new one. Neither line
 * numbers nor wording go into an id, so it survives moved lines, rebases, renames and rewording.
 */
export async function identify(
  scope: Scope,
  candidates: readonly Candidate[],
  files: readonly SourceFile[],
  store: FindingStore,
  sameIssue: SameIssue,
): Promise<Identified[]> {
  const identified: Identified[] = [];
  const taken = new Set<string>();

  for (const candidate of candidates) {
    const place = anchorKey(candidate.path, candidate);
    const known = await store.knownAt(scope, place);
    if (candidate.oldPath)
      known.push(...(await store.knownAt(scope, anchorKey(candidate.oldPath, candidate))));

    const here = new Surroundings(
      candidate,
      files.find(({ path }) => path === candidate.path),
    );
    const { site } = here;
    const unclaimed = known.filter((one) => !taken.has(one.id) && (!one.site || here.isAt(one.site)));
    const match = await bestMatch(
      candidate,
      site,
      unclaimed.filter((one) => !isErased(one)),
      sameIssue,
    );
    const id =
      match?.id ??
      erasedMatch(candidate, site, unclaimed)?.id ??
      newId(scope, place, candidate, (used) => taken.has(used) || known.some((k) => k.id === used));
    await store.keepKnown(scope, place, { ...(match ?? firstWording(candidate)), id, site });
    taken.add(id);
    identified.push({ ...candidate, id });
  }
  return identified;
}

/** A vulnerability never takes the id of another kind of finding, whose rejection would then cover it. */
function anchorKey(path: string, { side, source, anchor, category }: Candidate): string {
  return digest([path, side, source, anchor, category === 'security']);
}

/** Of those that are the same issue: the one whose surroundings fit best, and then whose words do. */
async function bestMatch(
  candidate: Candidate,
  site: Site,
  known: readonly KnownFinding[],
  sameIssue: SameIssue,
): Promise<KnownFinding | undefined> {
  const scores = await sameIssue(candidate, known);
  const [best] = known
    .map((one, at) => ({ one, score: scores[at] ?? 0, fit: one.site ? fitOf(one.site, site) : 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.fit - a.fit || b.score - a.score);
  return best?.one;
}

/** With no words to compare, it takes the same title, or another fault on that line would inherit its verdict. */
function erasedMatch(
  candidate: Candidate,
  site: Site,
  known: readonly KnownFinding[],
): KnownFinding | undefined {
  const fit = (one: KnownFinding): number => (one.site ? fitOf(one.site, site) : 0);
  return known.filter((one) => one.titleDigest === titleDigest(candidate)).sort((a, b) => fit(b) - fit(a))[0];
}

function firstWording(candidate: Candidate): Omit<KnownFinding, 'id' | 'site'> {
  return { ...wordingOf(candidate), citedMemoryIds: candidate.citations.map(({ memoryId }) => memoryId) };
}

/** The first finding of its category at a place in a function gets the same id on every machine. */
function newId(
  scope: Scope,
  place: string,
  { category, symbol }: Candidate,
  isUsed: (id: string) => boolean,
): string {
  for (let ordinal = 0; ; ordinal++) {
    const id = digest([scope, place, symbol, category, ordinal], ID_LENGTH);
    if (!isUsed(id)) return id;
  }
}

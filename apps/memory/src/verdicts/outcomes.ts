import { isLesson, type FindingOutcome, type MemoryRecord } from '@precedent/contracts';
import { lastSaid, revision } from '../life-cycle/transitions.js';
import { PRECEDENT, type Draft } from '../store/draft.js';

/** In how many pull requests in a row a memory may be ignored. A person's decision takes more to outweigh than a guess. */
const MAX_IGNORED = { guessed: 5, decided: 15 };

/** Notes what became of a finding that cited the memory, unless that is known already. */
export function noteOutcome(id: string, given: FindingOutcome, url: string | undefined): Draft {
  const { findingId, pr, outcome } = given;
  const isIgnored = outcome === 'ignored';
  const reason = `Finding ${findingId} cited it, and was ${isIgnored ? 'ignored' : 'acted on'} in ${url ?? `#${pr}`}`;
  const isSame = (known: FindingOutcome): boolean => known.findingId === findingId && known.pr === pr;
  return revision(id, isIgnored ? 'questioned' : 'confirmed', { by: PRECEDENT, reason }, (memory) => {
    const { outcomes = [] } = memory;
    if (outcomes.find(isSame)?.outcome === outcome) return undefined;
    return { ...memory, outcomes: [...outcomes.filter((known) => !isSame(known)), given] };
  });
}

/**
 * Counts the pull requests that ignored it since the team last heeded it: by acting on a finding, accepting one, saying
 * it again or restoring it. A finding that has a verdict was not ignored. `accepted` gives the time of each acceptance.
 */
export function isIgnoredTooOften(
  memory: MemoryRecord,
  accepted: ReadonlyMap<string, string>,
  rejected: ReadonlySet<string>,
): boolean {
  const { outcomes = [], judged = [], restoredAt = '' } = memory;
  const heeded = [
    restoredAt,
    isLesson(memory) ? lastSaid(memory) : '',
    ...judged.map((findingId) => accepted.get(findingId) ?? ''),
    ...outcomes.flatMap(({ outcome, at }) => (outcome === 'acted-on' ? at : [])),
  ].reduce((latest, at) => (at > latest ? at : latest));
  const ignored = outcomes.filter(
    ({ findingId, at }) => at > heeded && !accepted.has(findingId) && !rejected.has(findingId),
  );
  return new Set(ignored.map(({ pr }) => pr)).size >= MAX_IGNORED[isDecided(memory) ? 'decided' : 'guessed'];
}

/** A person wrote it as a rule, or approved a model's words. */
function isDecided(memory: MemoryRecord): boolean {
  if (!isLesson(memory)) return memory.kind === 'document';
  return memory.wordedFrom.length === 0 || memory.affirmedAt !== undefined;
}

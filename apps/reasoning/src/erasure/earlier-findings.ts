import { ERASED_WORDS, type ChangeOutline } from '@precedent/contracts';
import type { FindingStore } from '../identity/findings.store.js';
import { isCopyOf } from './provenance.js';

/**
 * A pull request's earlier findings are read from comments on its host, which forgetting cannot reach.
 * Words that were erased here must not come back from there, to a model or into the next review.
 */
export async function withoutErasedWords(change: ChangeOutline, store: FindingStore): Promise<ChangeOutline> {
  const { pull } = change;
  if (!pull) return change;
  const stored = await store.getMany(pull.tracking.findings.map(({ id }) => id));
  const findings = pull.tracking.findings.map((earlier) => {
    const here = stored.find(({ finding }) => finding.id === earlier.id);
    return here?.wasErased && !isCopyOf(earlier, here.finding) ? { ...earlier, ...ERASED_WORDS } : earlier;
  });
  return { ...change, pull: { ...pull, tracking: { ...pull.tracking, findings } } };
}

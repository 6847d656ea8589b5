import type { Lesson, RelatedPair } from '@precedent/contracts';
import { inherit } from '../checks/check-drafts.js';
import { confirm, lastSaid, replace } from '../life-cycle/transitions.js';
import type { Draft } from '../store/draft.js';
import { isByPerson } from '../store/lesson-check.js';
import { isRewordable, widen } from './rewording.js';

/** What follows from a model's judgement of two active lessons. The dates decide, and never the model. Of duplicates, a shared one stays. */
export function draftsFor(
  { relation, wording }: Pick<RelatedPair, 'relation' | 'wording'>,
  one: Lesson,
  other: Lesson,
  model: string,
  shared: readonly Lesson[],
): Draft[] {
  if (relation === 'same' || relation === 'overlaps') {
    // A rejection withholds and a rule does not, and a lesson for one place says nothing of another.
    if ((one.kind === 'rejection') !== (other.kind === 'rejection') || one.path !== other.path) return [];
    if (isByPerson(one.check) && isByPerson(other.check) && one.check?.rule !== other.check?.rule) return [];
    const stays = shared.length === 1 ? shared.includes(one) : keepsItsWords(one, other);
    const [kept, duplicate] = stays ? [one, other] : [other, one];
    const merge = [
      confirm(kept.id, duplicate.evidence, { by: model, reason: `${duplicate.id} says the same.` }),
      ...inherit(kept, duplicate, model),
      replace(duplicate.id, 'merged', kept.id, { by: model, reason: `It says the same as ${kept.id}.` }),
    ];
    if (relation === 'same') return merge;
    // Wider words for a rejection would withhold findings that nobody turned down.
    if (!wording || kept.kind === 'rejection' || !isRewordable(kept) || !isRewordable(duplicate)) return [];
    const wider = {
      ...wording,
      path: kept.path,
      helper: kept.helper === duplicate.helper ? kept.helper : undefined,
      needsJudgement: kept.needsJudgement && duplicate.needsJudgement,
      wordedFrom: [duplicate.id, ...duplicate.wordedFrom],
    };
    return [widen(kept, wider, model), ...merge];
  }
  if (relation === 'unrelated' || lastSaid(one) === lastSaid(other)) return [];
  const [older, newer] = lastSaid(one) < lastSaid(other) ? [one, other] : [other, one];
  return [
    replace(older.id, 'superseded', newer.id, {
      by: model,
      reason: `${newer.id} is newer, and contradicts it.`,
    }),
  ];
}

/** A person's words before a model's, and then the earlier. */
function keepsItsWords(one: Lesson, other: Lesson): boolean {
  const [ours, theirs] = [one.wordedFrom.length === 0, other.wordedFrom.length === 0];
  return ours === theirs ? one.createdAt < other.createdAt : ours;
}

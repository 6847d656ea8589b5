import type { Lesson, Relation } from '@precedent/contracts';
import { confirm, lastSaid, replace } from '../life-cycle/transitions.js';
import type { Draft } from '../store/draft.js';

/** What follows from a model's judgement of two active lessons. The dates decide, and never the model. */
export function draftsFor(relation: Relation, one: Lesson, other: Lesson, model: string): Draft[] {
  if (relation === 'same') {
    const [kept, twin] = keepsItsWords(one, other) ? [one, other] : [other, one];
    return [
      confirm(kept.id, twin.evidence, { by: model, reason: `${twin.id} says the same.` }),
      replace(twin.id, 'merged', kept.id, { by: model, reason: `It says the same as ${kept.id}.` }),
    ];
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

import { dot, minus, sumOf } from '../recall/vectors.js';

/** Each round moves the cut nearer to the gap between two topics. */
const ROUNDS = 4;

export interface Item {
  readonly characters: number;
  /** Absent with no embedding model. Such items keep the order that they are given in. */
  readonly vector?: Float32Array;
}

export interface BatchLimit {
  readonly items: number;
  readonly characters: number;
}

/** Batches of even size, each of items that are near each other. The same items always give the same batches. */
export function byTopic<T extends Item>(items: readonly T[], limit: BatchLimit): T[][] {
  if (items.length === 0) return [];
  const characters = items.reduce((sum, item) => sum + item.characters, 0);
  const needed = Math.ceil(Math.max(items.length / limit.items, characters / limit.characters));
  const batches = Math.min(needed, items.length);
  if (batches === 1) return [[...items]];

  const cut = Math.round((items.length * Math.floor(batches / 2)) / batches);
  let sorted = items;
  let axis = items.find(({ vector }) => vector)?.vector;
  for (let round = 0; round < ROUNDS && axis; round++) {
    sorted = along(axis, sorted);
    const near = centreOf(sorted.slice(0, cut));
    axis = near && minus(near, centreOf(sorted.slice(cut)));
  }
  return [sorted.slice(0, cut), sorted.slice(cut)].flatMap((part) => byTopic(part, limit));
}

function along<T extends Item>(axis: Float32Array, items: readonly T[]): T[] {
  const placed = items.map((item) => ({ item, place: dot(axis, item.vector) }));
  return placed.sort((a, b) => b.place - a.place).map(({ item }) => item);
}

export function centreOf(items: readonly Pick<Item, 'vector'>[]): Float32Array | undefined {
  const vectors = items.flatMap(({ vector }) => (vector ? [vector] : []));
  return sumOf(vectors, 1 / vectors.length);
}

/** As many candidates as fit, starting with those that are nearest to any of the targets. */
export function nearest<T extends Item>(
  candidates: readonly T[],
  targets: readonly Pick<Item, 'vector'>[],
  characters: number,
): T[] {
  const scored = candidates.map((item) => ({
    item,
    score: Math.max(...targets.map(({ vector }) => dot(vector, item.vector))),
  }));
  let room = characters;
  return scored
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item)
    .filter((item) => (room -= item.characters) >= 0);
}

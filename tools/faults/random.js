import { createHash } from 'node:crypto';

/** A seeded sequence for one purpose, so that how often one is drawn from does not move the others. */
export function randomOf(seed, purpose) {
  let drawn = 0;
  const next = () =>
    createHash('sha256').update(`${seed} ${purpose} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    chance: (odds) => next() < odds,
    between: (least, most) => least + next() * (most - least),
    pick: (items) => items[Math.floor(next() * items.length)],
    shuffled: (items) =>
      items
        .map((item) => [next(), item])
        .sort(([one], [other]) => one - other)
        .map(([, item]) => item),
  };
}

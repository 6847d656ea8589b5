import { createHash } from 'node:crypto';

/** The same random-looking letters and digits for the same seed. */
export const random = (length, seed) =>
  createHash('sha512').update(String(seed)).digest('base64').replace(/\W/g, '').slice(0, length);

export const TOKEN = 'ghp' + '_' + random(36, 1);
export const KEY = random(32, 2);

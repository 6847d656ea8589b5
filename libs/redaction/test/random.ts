import { createHash } from 'node:crypto';

/** The same random-looking letters and digits for the same seed. */
export const random = (length: number, seed = 0): string =>
  createHash('shake256', { outputLength: length * 2 })
    .update(String(seed))
    .digest('base64')
    .replace(/\W/g, '')
    .slice(0, length);

import { z } from 'zod';

export const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' });

/** A URL that paths are appended to, so it does not end in a slash. */
export const baseUrl = httpUrl
  .refine((url) => !/[@?#]/.test(url), 'must hold no credentials or query')
  .transform((url) => url.replace(/\/+$/, ''));

export const apiKey = z
  .string()
  .regex(/^[\x21-\x7e]+$/, 'must hold the key alone, with no spaces or accents');

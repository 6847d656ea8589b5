import type { Wording } from '@precedent/contracts';
import { z } from 'zod';

/** A longer answer is a copy of the material, and no lesson. */
const MAX_TEXT = 2000;
const MAX_TITLE = 200;

/** A field that a model may leave out, or fill with nothing. */
export const Optional = z
  .string()
  .nullish()
  .transform((value) => (value?.trim() ? value.trim().toWellFormed() : undefined));

/** Undefined unless the model wrote something of a lesson's size. */
export function wordingOf({ title, text, reason }: Partial<Wording>): Wording | undefined {
  if (!text || text.length + (reason?.length ?? 0) > MAX_TEXT) return undefined;
  return { title: (title ?? text).replace(/\s+/g, ' ').slice(0, MAX_TITLE).toWellFormed(), text, reason };
}

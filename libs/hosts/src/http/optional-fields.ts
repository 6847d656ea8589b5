import { z } from 'zod';

/** A field that a host may leave out, or send as null. */
export function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export const Text = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

/** As ISO 8601 in UTC, which sorts as text. A missing time is the start of 1970. */
export const Time = Text.transform((text) => new Date(Date.parse(text) || 0).toISOString());

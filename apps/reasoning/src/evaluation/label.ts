import { z } from 'zod';

/** Reads a label such as `F2` as an index into a list of `count`. */
export const label = (letter: string, count: number): z.ZodType<number, string> =>
  z
    .string()
    .trim()
    .regex(new RegExp(`^${letter}\\d+$`, 'i'))
    .transform((text) => Number(text.slice(1)) - 1)
    .refine((index) => index >= 0 && index < count);

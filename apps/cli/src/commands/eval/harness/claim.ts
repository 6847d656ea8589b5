import { digest, type Finding } from '@precedent/contracts';
import { z } from 'zod';

/** A finding or a known issue, as the judge reads it. */
export const Claim = z.object({
  text: z.string(),
  path: z.string().optional(),
  lines: z.string().optional(),
});
export type Claim = z.infer<typeof Claim>;

export function keyOf({ text, path, lines }: Claim): string {
  return digest([text, path, lines], 16);
}

/** Citations are left out, so that the judge is not told which review had memory. */
export function claimOf({ title, impact, fix, path, line, endLine }: Finding): Claim {
  return { text: [title, impact, fix].join('\n').trim(), path, lines: span(line, endLine) };
}

export function span(start: number, end = start): string {
  return end === start ? String(start) : `${start}-${end}`;
}

import { z } from 'zod';
import type { Touch } from './timelines.js';

/** `partner` changed in `together` of the last `of` commits to `path`. */
export const Partnership = z.object({
  path: z.string(),
  partner: z.string(),
  together: z.int(),
  of: z.int(),
});
export type Partnership = z.infer<typeof Partnership>;

const RECENT_COMMITS = 20;
const LEAST = { together: 3, share: 0.7 };
const MAX_PARTNERS = 3;

export function partnershipsOf(timelines: ReadonlyMap<string, readonly Touch[]>): Partnership[] {
  return [...timelines].flatMap(([path, touches]) => {
    const recent = touches.slice(0, RECENT_COMMITS);
    const others = recent.flatMap(({ paths }) => paths).filter((other) => other !== path);
    return [...Map.groupBy(others, (other) => other)]
      .map(([partner, { length }]) => ({ path, partner, together: length, of: recent.length }))
      .filter(({ together, of }) => together >= LEAST.together && together >= LEAST.share * of)
      .sort((a, b) => b.together - a.together)
      .slice(0, MAX_PARTNERS);
  });
}

export function missingPartners(
  partnerships: readonly Partnership[],
  paths: readonly string[],
  touched: readonly string[],
): { path: string; text: string }[] {
  const [reviewed, changed] = [new Set(paths), new Set(touched)];
  return partnerships
    .filter(({ path, partner }) => reviewed.has(path) && !changed.has(partner))
    .map(({ path, partner, together, of }) => ({
      path,
      text: `${partner} changed with this file in ${together} of its last ${of} commits, and this change does not touch it.`,
    }));
}

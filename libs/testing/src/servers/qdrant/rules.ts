import { z } from 'zod';
import type { Call } from './openapi.js';

const OneScope = z.object({ key: z.literal('scope'), match: z.strictObject({ value: z.string().min(1) }) });
const Scoped = z.object({
  filter: z.object({
    must: z.array(z.unknown()).refine((all) => all.some((one) => OneScope.safeParse(one).success)),
  }),
  prefetch: z.never().optional(),
});
const Write = z.union([
  z.strictObject({ delete: Scoped }),
  z.strictObject({
    upsert: z.object({ points: z.array(z.object({ payload: z.object({ scope: z.string().min(1) }) })) }),
  }),
]);

/** Any other route that touches points must have a scope filter at the top of its body. */
const BATCHES: Readonly<Record<string, z.ZodType>> = {
  '/points/query/batch': z.object({ searches: z.array(Scoped) }),
  '/points/batch': z.object({ operations: z.array(Write) }),
};

/** Precedent's own rules for a call to Qdrant: points are touched within one scope, and a write waits. */
export function brokenRules({ method, url, body }: Call): string[] {
  const route = url.pathname.replace(/^\/(collections(\/[^/]+)?)?/, '');
  const isRead = method === 'GET' || /^\/points\/(query|scroll|count)/.test(route);
  const isUnscoped = /^\/(points|facet)/.test(route) && !(BATCHES[route] ?? Scoped).safeParse(body).success;
  // Creating or deleting a collection always waits, and has no such parameter.
  const isHasty = route !== '' && !isRead && url.searchParams.get('wait') !== 'true';
  return [...(isUnscoped ? ['it is not held to one scope'] : []), ...(isHasty ? ['it does not wait'] : [])];
}

import type { z } from 'zod';
import { CHECK_ROUTES } from './routes/checks.js';
import { COMPARISON_ROUTES } from './routes/comparisons.js';
import { DEAD_LETTER_ROUTES } from './routes/dead-letters.js';
import { IMPACT_ROUTES } from './routes/impact.js';
import { INSIGHT_ROUTES } from './routes/insights.js';
import { LEARNING_ROUTES } from './routes/learning.js';
import { MEMORY_ROUTES } from './routes/memories.js';
import { PLAYBOOK_ROUTES } from './routes/playbook.js';
import { PULL_ROUTES } from './routes/pulls.js';
import { REVIEW_ROUTES } from './routes/reviews.js';
import { RULE_ROUTES } from './routes/rules.js';
import { SESSION_ROUTES } from './routes/session.js';
import { TOKEN_ROUTES } from './routes/tokens.js';

export type Routes = typeof SESSION_ROUTES &
  typeof TOKEN_ROUTES &
  typeof REVIEW_ROUTES &
  typeof COMPARISON_ROUTES &
  typeof PULL_ROUTES &
  typeof IMPACT_ROUTES &
  typeof MEMORY_ROUTES &
  typeof CHECK_ROUTES &
  typeof PLAYBOOK_ROUTES &
  typeof INSIGHT_ROUTES &
  typeof LEARNING_ROUTES &
  typeof DEAD_LETTER_ROUTES;

/** Every route under `/api`. The server, its OpenAPI document and both clients come from it. */
export const ROUTES: Routes = {
  ...SESSION_ROUTES,
  ...TOKEN_ROUTES,
  ...REVIEW_ROUTES,
  ...COMPARISON_ROUTES,
  ...PULL_ROUTES,
  ...IMPACT_ROUTES,
  ...MEMORY_ROUTES,
  ...CHECK_ROUTES,
  ...PLAYBOOK_ROUTES,
  ...RULE_ROUTES,
  ...INSIGHT_ROUTES,
  ...LEARNING_ROUTES,
  ...DEAD_LETTER_ROUTES,
};

export type RouteKey = keyof Routes;
/** What a caller writes: fields with a default may be left out. */
export type Sent<K extends RouteKey> = z.input<Routes[K]['input']>;
/** What a handler receives. */
export type Received<K extends RouteKey> = z.output<Routes[K]['input']>;
export type Answer<K extends RouteKey> = z.output<Routes[K]['output']>;

export function isRouteKey(key: string): key is RouteKey {
  return Object.hasOwn(ROUTES, key);
}

export const ROUTE_KEYS: readonly RouteKey[] = Object.keys(ROUTES).filter(isRouteKey);

/** The same table, typed so that code which is generic in the key keeps hold of what a schema gives. */
export const SCHEMAS: {
  readonly [K in RouteKey]: { readonly input: z.ZodType<Received<K>>; readonly output: z.ZodType<Answer<K>> };
} = ROUTES;

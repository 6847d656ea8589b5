import { FileReview, ListFileMemories, ListNeighbours, Scope } from '@precedent/contracts';
import { z } from 'zod';
import { Id, route } from '../route.js';

const path = z.string().min(1).max(1000);
const paths = z.array(z.string().max(1000)).max(2000).default([]);
const ExplorationId = z.object({
  id: z.string().regex(/^[\w-]{8,64}$/, 'must be 8 to 64 letters, digits or dashes'),
});

/** How somebody left the graph of a review. */
export const Exploration = z.object({
  reviewId: z.string().max(200),
  /** The files whose neighbours were added, in order. */
  expanded: paths,
  /** Folders that are drawn as one node, and those that were opened though they start folded. */
  folded: paths,
  opened: paths,
  fold: z.enum(['auto', 'none']).default('auto'),
  selected: z.string().max(1000).optional(),
  search: z.string().max(200).default(''),
  viewport: z.object({ x: z.number(), y: z.number(), zoom: z.number().positive() }).optional(),
  /** The view's own switches, such as its filters. */
  options: z.record(z.string().max(40), z.union([z.string().max(200), z.number(), z.boolean()])).default({}),
});
export type Exploration = z.infer<typeof Exploration>;

export const IMPACT_ROUTES = {
  'GET /reviews/{id}/impact/neighbours': route({
    role: 'viewer',
    summary: 'What a file imports and what imports it, at the head of a review',
    isSlow: true,
    input: Id.extend({ path }),
    output: ListNeighbours.output,
  }),
  'GET /files/history': route({
    role: 'viewer',
    summary: 'The reviews, reverts, fixes and memories of a file',
    input: z.object({ scope: Scope, path }),
    output: ListFileMemories.output.extend({ reviews: z.array(FileReview) }),
  }),
  'PUT /explorations/{id}': route({
    role: 'viewer',
    summary: 'Keep a view of a graph for a while, under an id of your choice',
    input: Exploration.extend(ExplorationId.shape),
    output: ExplorationId.extend({ expiresAt: z.iso.datetime() }),
  }),
  'GET /explorations/{id}': route({
    role: 'viewer',
    summary: 'A view of a graph, unless it has expired',
    input: ExplorationId,
    output: Exploration,
  }),
};

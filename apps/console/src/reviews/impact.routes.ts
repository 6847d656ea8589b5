import { Injectable } from '@nestjs/common';
import { Exploration } from '@precedent/api';
import { Bus } from '@precedent/bus';
import { Cache, type CacheSpace } from '@precedent/cache';
import {
  GetReview,
  ListFileMemories,
  ListFileReviews,
  ListNeighbours,
  PATIENTLY,
  PrecedentError,
  Scope,
} from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { z } from 'zod';
import { answer, type Endpoint, type RouteGroup } from '../api/endpoint.js';
import { refuseSecrets } from '../http/input.js';
import { ReviewRequests } from './review-requests.service.js';
import { withoutFolder } from './without-folder.js';

const NEIGHBOURS = 200;
const EXPLORATION_MS = 30 * 24 * 3_600_000;

const Kept = z.object({ scope: Scope, view: Exploration });

@Injectable()
export class ImpactRoutes implements RouteGroup {
  private readonly explorations: CacheSpace<z.infer<typeof Kept>>;

  constructor(
    private readonly bus: Bus,
    private readonly requests: ReviewRequests,
    cache: Cache,
  ) {
    this.explorations = cache.space({ name: 'exploration', version: 1, schema: Kept });
  }

  endpoints(): Endpoint[] {
    const { bus, explorations } = this;
    return [
      answer('GET /reviews/{id}/impact/neighbours', async ({ id, path }, caller) => {
        const { scope, source } = await this.requests.reopen(id, caller);
        if (source.kind === 'patch')
          throw new PrecedentError(
            'not-found',
            'This review has no repository behind it, so it has no more to show.',
          );
        const asked = { scope, change: source.change, path, limit: NEIGHBOURS };
        return withoutFolder(source.change, bus.request(ListNeighbours, asked, PATIENTLY));
      }),
      answer('GET /files/history', async (file) => {
        const [memories, { reviews }] = await Promise.all([
          bus.request(ListFileMemories, file),
          bus.request(ListFileReviews, file),
        ]);
        return { ...memories, reviews };
      }),
      answer('PUT /explorations/{id}', async ({ id, ...view }, caller) => {
        const { reviewId } = view;
        const { scope } = await caller.find('review', bus.request(GetReview, { reviewId }));
        const earlier = await explorations.get([id]);
        if (earlier && earlier.view.reviewId !== reviewId)
          throw new PrecedentError('conflict', 'That id is taken. Choose another at random.');
        await refuseSecrets('The view', [view.selected, ...view.expanded, ...view.folded, ...view.opened]);
        const search = (await redact(view.search)).text.slice(0, 200);
        await explorations.set([id], { scope, view: { ...view, search } }, EXPLORATION_MS);
        return { id, expiresAt: new Date(Date.now() + EXPLORATION_MS).toISOString() };
      }),
      answer('GET /explorations/{id}', async ({ id }, caller) => {
        return (await caller.find('exploration', explorations.get([id]))).view;
      }),
    ];
  }
}

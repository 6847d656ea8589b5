import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { compare } from '@precedent/api';
import { Bus } from '@precedent/bus';
import { GetReview, GetReviewDiff, halvesOf, ListVerdicts, type Review } from '@precedent/contracts';
import type { Caller } from '../access/caller.js';
import { RepositoryAccess } from '../access/repository-access.service.js';
import { answer, stream, type Endpoint, type RouteGroup } from '../api/endpoint.js';
import { BusForwarder } from '../api/forwarder.service.js';
import { Progress } from '../runs/progress.service.js';
import { Runs } from '../runs/runs.store.js';
import { ReviewRequests } from './review-requests.service.js';

@Injectable()
export class ReviewRoutes implements RouteGroup {
  constructor(
    private readonly bus: Bus,
    private readonly requests: ReviewRequests,
    private readonly runs: Runs,
    private readonly progress: Progress,
    private readonly forward: BusForwarder,
    private readonly repositories: RepositoryAccess,
  ) {}

  endpoints(): Endpoint[] {
    return [...this.starting(), ...this.reading()];
  }

  private starting(): Endpoint[] {
    const { requests } = this;
    return [
      answer('POST /reviews', async ({ from, incremental, ...wanted }, caller) => {
        const reviewId = randomUUID();
        await requests.start(await requests.open(from, caller), { ...wanted, reviewId });
        return { id: reviewId };
      }),
      answer('POST /comparisons', async ({ from, ...wanted }, caller) => {
        const [comparisonId, opened] = [randomUUID(), await requests.open(from, caller)];
        const halves = halvesOf(comparisonId);
        await requests.start(opened, { ...wanted, comparisonId, reviewId: halves.without, useMemory: false });
        await requests.start(opened, { ...wanted, comparisonId, reviewId: halves.with, useMemory: true });
        return { id: comparisonId, ...halves };
      }),
      this.forward.guarded('POST /reviews/{reviewId}/publish', async ({ reviewId, withoutModel }, caller) => {
        const { scope, pull } = await this.review(reviewId, caller);
        // Posting what no model has read is an operator's choice.
        if (withoutModel) caller.requireRole(scope, 'operator');
        await this.repositories.requireRole(caller, pull?.ref);
      }),
    ];
  }

  private reading(): Endpoint[] {
    const { bus } = this;
    return [
      answer('GET /reviews/{id}', ({ id }, caller) => this.review(id, caller)),
      answer('GET /reviews/{id}/diff', async ({ id }, caller) => {
        await this.review(id, caller);
        return bus.request(GetReviewDiff, { reviewId: id });
      }),
      answer('GET /reviews/{id}/verdicts', async ({ id }, caller) => {
        const { scope, findings, withheld } = await this.review(id, caller);
        return bus.request(ListVerdicts, {
          scope,
          within: caller.within,
          findingIds: [...findings.map((one) => one.id), ...withheld.map((one) => one.findingId)],
          rejectionIds: [...new Set(withheld.flatMap(({ memoryId }) => memoryId ?? []))],
        });
      }),
      stream('GET /reviews/{id}/events', async ({ id }, caller) => {
        const run = await this.runs.get(['review', id]);
        await (run ? caller.find('review', Promise.resolve(run)) : this.review(id, caller));
        return (signal) => this.progress.ofReview(id, signal);
      }),
      answer('GET /comparisons/{id}', async ({ id }, caller) => {
        const half = (reviewId: string): Promise<Review> =>
          caller.find('comparison', bus.request(GetReview, { reviewId }));
        const halves = halvesOf(id);
        return compare(id, ...(await Promise.all([half(halves.without), half(halves.with)])));
      }),
    ];
  }

  private review(reviewId: string, caller: Caller): Promise<Review> {
    return caller.find('review', this.bus.request(GetReview, { reviewId }));
  }
}

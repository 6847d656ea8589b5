import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Records } from '@precedent/records';
import { CacheEpoch } from '../erasure/cache-epoch.service.js';
import type { PassContext } from '../passes/passes.js';
import { CacheClient } from './cache-client.js';
import { CachedPass } from './cached-pass.js';

@Injectable()
export class ReviewCache {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
    private readonly epochs: CacheEpoch,
  ) {}

  async open(context: PassContext): Promise<CachedPass> {
    const { scope, reviewId } = context.request;
    const epoch = await this.epochs.current();
    const client = new CacheClient(this.bus, { scope, epoch, reviewId }, context.notes);
    return new CachedPass(context, client, this.records, async () => epoch === (await this.epochs.current()));
  }
}

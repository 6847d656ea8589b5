import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import type { PastCommit } from '@precedent/contracts';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Commits } from '../commits.js';
import { FragileFile, fragileFiles } from './fragility.js';
import { Partnership, partnershipsOf } from './partners.js';
import { timelinesOf } from './timelines.js';

const Trends = z.object({
  fragile: z.array(FragileFile),
  partners: z.array(Partnership),
  /** Whether `learn` would find a revert or a fix. */
  hasLessons: z.boolean(),
});
export type Trends = z.infer<typeof Trends>;

const RECENT_COMMITS = 1000;
/** Short, since a shallow clone may be deepened under the same base. */
const TTL_MS = 60 * 60_000;
const KEPT_SCOPES = 16;

/** What the log alone says of the files at a base. It reads no code, and needs no `learn`. */
@Injectable()
export class TrendReader {
  private readonly cached: CacheSpace<Trends>;
  /** A review asks twice at once, for its hints and for its impact. */
  private readonly underWay = new Map<string, Promise<Trends>>();
  /** By scope. One base shares nearly all its commits with the next. */
  private readonly described = new LRUCache<string, Map<string, PastCommit>>({ max: KEPT_SCOPES });

  constructor(cache: Cache) {
    this.cached = cache.space({ name: 'history-trends', version: 1, schema: Trends });
  }

  async read(source: Commits): Promise<Trends> {
    const { base } = source.change;
    if (base === undefined) return { fragile: [], partners: [], hasLessons: false };
    const key = `${base} ${source.scope}`;
    const work = this.underWay.get(key) ?? this.load(source, key).finally(() => this.underWay.delete(key));
    this.underWay.set(key, work);
    return work;
  }

  private async load(source: Commits, key: string): Promise<Trends> {
    const known = await this.cached.get([key]);
    if (known) return known;
    const { commits } = await source.list(RECENT_COMMITS);
    const timelines = timelinesOf(await this.describe(source, commits));
    const trends = {
      fragile: fragileFiles(timelines),
      partners: partnershipsOf(timelines),
      hasLessons: timelines.values().some((touches) => touches.some(({ kind }) => kind !== 'other')),
    };
    await this.cached.set([key], trends, TTL_MS);
    return trends;
  }

  private async describe(source: Commits, ids: string[]): Promise<PastCommit[]> {
    const earlier = this.described.get(source.scope);
    // A partial clone may have been given the files since.
    const fresh = await source.describe(ids.filter((id) => !earlier?.get(id)?.files));
    const byId = new Map(fresh.map((commit) => [commit.id, commit]));
    const commits = ids.flatMap((id) => byId.get(id) ?? earlier?.get(id) ?? []);

    this.described.set(source.scope, new Map(commits.map((commit) => [commit.id, commit])));
    return commits;
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Cache, type CacheSpace } from '@precedent/cache';
import {
  digest,
  Impact,
  ListTree,
  Notices,
  type AssessImpact,
  type FileEntry,
  type InputOf,
} from '@precedent/contracts';
import { z } from 'zod';
import { FACTS_VERSION } from '../imports/facts.store.js';
import type { ImportGraph } from '../imports/import-graph.js';
import { Indexer } from '../imports/indexer.service.js';
import { atRisk, buildImpact } from './build-impact.js';
import { callersOf } from './call-sites.js';
import type { Fragile } from './fragile.js';
import { trace } from './trace.js';
import { unreadFiles } from './unread.js';

/** Of the files at risk, the nearest. */
const MAX_ASSESSED = 2000;
const TTL_MS = 24 * 3_600_000;

/** It holds no source text and no words of a memory, since those must be erasable. */
const CachedImpact = z.object({
  /** The files that history is asked about, and those of them that were fragile. */
  assessed: z.array(z.string()),
  red: z.array(z.string()),
  /** Without history's reasons. */
  impact: Impact,
  callers: z.array(
    z.object({ path: z.string(), of: z.string(), names: z.array(z.string()).readonly(), blob: z.string() }),
  ),
  notices: Notices,
});
export type CachedImpact = z.infer<typeof CachedImpact>;

type Request = InputOf<typeof AssessImpact>;

/** Traces a change once. Another review of the same code needs no graph, in this process or a new one. */
@Injectable()
export class ImpactCache {
  private readonly cached: CacheSpace<CachedImpact>;

  constructor(
    private readonly bus: Bus,
    private readonly indexer: Indexer,
    cache: Cache,
  ) {
    this.cached = cache.space({ name: 'impact-footprints', version: 1, schema: CachedImpact });
  }

  /** History is asked every time, since an incident can be added or forgotten under the same code. */
  async of(
    request: Request,
    files: readonly FileEntry[],
    fragileAmong: (paths: readonly string[]) => Promise<Fragile>,
  ): Promise<CachedImpact & { fragile: Fragile; parsed: number }> {
    const { scope, change, withCallSites } = request;
    // By its changed blobs, since a pick, an amended message and work in progress all put the same code in a new commit.
    const changed = await this.bus.request(ListTree, { change, at: 'head', changedOnly: true });
    const key = [scope, digest([FACTS_VERSION, [change.base, changed], files, withCallSites])];
    const known = await this.cached.get(key);
    const asked = known && (await fragileAmong(known.assessed));
    if (known && asked?.size === known.red.length && known.red.every((path) => asked.has(path)))
      return { ...known, fragile: asked, parsed: 0 };

    const { graph, baseTree, lacking, parsed } = await this.indexer.index(scope, change, changed.files);
    const traced = trace(graph, files);
    const assessed = atRisk(traced).slice(0, MAX_ASSESSED);
    const fragile = asked ?? (await fragileAmong(assessed));
    const entry = {
      assessed,
      red: [...fragile.keys()],
      impact: buildImpact(traced, new Set(fragile.keys())),
      // A caller is outside the change, so the base has it as it is.
      callers: (withCallSites ? callersOf(traced) : []).flatMap((caller) => {
        const blob = baseTree.get(caller.path)?.blob;
        return blob === undefined ? [] : { ...caller, blob };
      }),
      notices: unreadNotice(graph),
    };
    if (lacking.length === 0) await this.cached.set(key, entry, TTL_MS);
    return { ...entry, fragile, parsed };
  }
}

function unreadNotice({ layout }: ImportGraph): string[] {
  const named = unreadFiles(layout.files);
  return named ? [`The impact leaves out the imports of ${named}: too large, minified or unreadable.`] : [];
}

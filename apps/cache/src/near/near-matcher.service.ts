import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { EmbedTexts, inBatches, type CacheAsker, type LongEdit, type NearMatch } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { EntryStore, isOwn } from '../entries.store.js';
import { differenceOf } from './difference.js';
import { chunksOf, similarityOf } from './similarity.js';

const TEXTS_PER_REQUEST = 64;

/** Finds earlier edits that are nearly the same. It embeds only those that share a bucket, so a first review embeds none. */
@Injectable()
export class NearMatcher {
  constructor(
    private readonly bus: Bus,
    private readonly store: EntryStore,
    private readonly settings: Settings,
  ) {}

  async match(asker: CacheAsker, edits: readonly LongEdit[]): Promise<(NearMatch | undefined)[]> {
    const shortlists = await Promise.all(
      edits.map(async (edit) => {
        const alike = await this.store.shortlist(asker, edit);
        return alike.map((one) => ({ ...one, edit, was: chunksOf(one.rows), is: chunksOf(edit.rows) }));
      }),
    );
    const vectors = await this.embed(new Set(shortlists.flat().flatMap(({ was, is }) => [...was, ...is])));
    return shortlists.map((shortlist) => {
      const best = shortlist
        .map((pair) => ({ ...pair, similarity: similarityOf(pair.was, pair.is, vectors) }))
        .sort((one, other) => other.similarity - one.similarity)
        .find(({ similarity }) => similarity >= this.settings.cache.similarity);
      if (!best || isOwn(best.entry, asker)) return undefined;
      const difference = differenceOf(best.rows, best.edit);
      return difference && { entry: best.entry, difference };
    });
  }

  /** Empty without an embedding model, which makes every similarity 0. */
  private async embed(texts: ReadonlySet<string>): Promise<Map<string, number[]>> {
    const embedded = new Map<string, number[]>();
    try {
      for (const batch of inBatches(texts, TEXTS_PER_REQUEST)) {
        const { vectors } = await this.bus.request(EmbedTexts, { texts: batch });
        if (!vectors) return new Map();
        batch.forEach((text, at) => embedded.set(text, vectors[at] ?? []));
      }
      return embedded;
    } catch (error) {
      log.warn({ err: error }, 'Memory gave no embeddings, so there are no near matches');
      return new Map();
    }
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import { EmbedTexts, inBatches, type Likeness, type NearMatch, type Scope } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { EntryStore } from '../entries.store.js';
import { chunksOf, similarityOf } from './similarity.js';

const TEXTS_PER_REQUEST = 64;

/** Embeds only what has a shortlist, so a first review embeds nothing. */
@Injectable()
export class NearMatcher {
  constructor(
    private readonly bus: Bus,
    private readonly store: EntryStore,
    private readonly settings: Settings,
  ) {}

  async match(scope: Scope, probes: readonly Likeness[]): Promise<(NearMatch | undefined)[]> {
    const shortlists = await Promise.all(
      probes.map(async ({ shelves, rows }) => {
        const shelved = await this.store.shortlist(scope, shelves);
        return shelved.map((earlier) => ({ earlier, was: chunksOf(earlier.rows), is: chunksOf(rows) }));
      }),
    );
    const vectors = await this.embed(new Set(shortlists.flat().flatMap(({ was, is }) => [...was, ...is])));
    return shortlists.map((shortlist) =>
      shortlist
        .map(({ earlier, was, is }) => ({ ...earlier, similarity: similarityOf(was, is, vectors) }))
        .sort((one, other) => other.similarity - one.similarity)
        .find(({ similarity }) => similarity >= this.settings.cache.similarity),
    );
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

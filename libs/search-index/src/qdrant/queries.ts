import type { Schemas } from '@qdrant/js-client-rest';
import type { Search } from '../search-index.js';
import { denseName, passesNothing, TERMS_VECTOR, type Partition } from './points.js';
import { queryWeights } from './term-weights.js';

export function denseNamesIn(searches: readonly Search[]): string[] {
  return searches.flatMap((search) =>
    search.by === 'vector' ? denseName(search.name, search.query.vector.length) : [],
  );
}

/** Undefined for a search that can match nothing, some of which Qdrant would refuse. */
export function queryFor(
  entries: Partition,
  search: Search,
  denseNames: ReadonlySet<string>,
): Schemas['QueryRequest'] | undefined {
  if (search.limit < 1 || passesNothing(search.filter)) return undefined;
  const model = search.by === 'vector' ? search.query.model : undefined;
  const selection = {
    filter: entries.filter(search.filter, model),
    limit: search.limit,
    with_payload: ['id'],
  };
  switch (search.by) {
    case 'filter':
      return selection;
    case 'terms': {
      if (search.terms.length === 0) return undefined;
      // Without a corpus, one team's vocabulary would have a weight in another's ranking.
      const params = { idf: { corpus: entries.filter() } };
      return { ...selection, using: TERMS_VECTOR, query: { nearest: queryWeights(search.terms) }, params };
    }
    case 'vector': {
      const using = denseName(search.name, search.query.vector.length);
      if (!denseNames.has(using)) return undefined;
      // A graph may miss the one rejection that should withhold a finding, above all under a narrow filter.
      return { ...selection, using, query: { nearest: [...search.query.vector] }, params: { exact: true } };
    }
  }
}

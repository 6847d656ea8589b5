import type { Answer } from '@precedent/api/browser';
import type { Review } from '@precedent/contracts';
import { useQueries, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { apiQuery } from '../api/client.js';
import { type Graph, graphOf } from './model/graph.js';

type Neighbours = Answer<'GET /reviews/{id}/impact/neighbours'>;

/** Neither is set while the answer is on its way. */
export interface Asked {
  neighbours: Neighbours | undefined;
  error: Error | null;
}

/** The review's graph with the neighbours of each expanded file, and how each of those requests stands. */
export function useGraph(
  { id, impact }: Review,
  expanded: readonly string[],
): { graph: Graph; asked: Asked[] } {
  const asked = useQueries({
    // A review's commit never changes.
    queries: expanded.map((path) => ({
      ...apiQuery('GET /reviews/{id}/impact/neighbours', { id, path }),
      staleTime: Infinity,
    })),
    combine,
  });
  const graph = useMemo(() => {
    const expansions = expanded.flatMap((path, at) => {
      const neighbours = asked[at]?.neighbours;
      return neighbours ? [{ path, ...neighbours }] : [];
    });
    return graphOf(impact, expansions);
  }, [impact, expanded, asked]);
  return { graph, asked };
}

function combine(results: UseQueryResult<Neighbours>[]): Asked[] {
  return results.map(({ data, error }) => ({ neighbours: data, error }));
}

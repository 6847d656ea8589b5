import type { Memory, MemoryKind, MemoryStatus } from '@precedent/contracts';
import { type InfiniteData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { call } from '../api/client.js';

export interface Filters {
  scope: string;
  text: string;
  kind: MemoryKind | undefined;
  status: MemoryStatus | undefined;
}

export interface Page {
  memories: Memory[];
  /** A search has none. */
  total?: number;
  next?: string;
  notices?: string[];
}

export const SEARCH_LIMIT = 50;

/** The list a page at a time or, with some text, the best matches. */
export function useMemories({ text, ...filters }: Filters): UseInfiniteQueryResult<InfiniteData<Page>> {
  return useInfiniteQuery({
    queryKey: ['GET /memories', { ...filters, text }, 'pages'],
    queryFn: ({ pageParam, signal }): Promise<Page> =>
      text === ''
        ? call('GET /memories', { ...filters, limit: 100, cursor: pageParam || undefined }, signal)
        : call('GET /memory/search', { ...filters, text, limit: SEARCH_LIMIT }, signal),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
  });
}

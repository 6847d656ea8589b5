import type { z } from 'zod';
import { allPages, type HostClient } from '../http/index.js';
import { listOf } from './schemas.js';

/** The most that Gitea gives, unless its settings say otherwise. */
export const PAGE_SIZE = 50;

/** Gitea counts what it then hides, such as other people's drafts, so a short or empty page need not be the last. */
export function everyPage<T>(client: HostClient, path: string, item: z.ZodType<T>): Promise<T[]> {
  let fullest = 1;
  return allPages('1', async (page) => {
    const target = `${path}?limit=${PAGE_SIZE}&page=${page}`;
    const { body: items, headers } = await client.request('GET', target, undefined, listOf(item));
    const total = headers.get('x-total-count');
    fullest = Math.max(fullest, items.length);
    const hasMore = total === null ? items.length > 0 : Number(page) * fullest < Number(total);
    return hasMore ? { items, next: String(Number(page) + 1) } : { items };
  });
}

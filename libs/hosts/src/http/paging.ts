import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Page } from '../host.js';
import type { HostClient } from './host-client.js';

const MOST_PAGES = 500;

/** A page that is a JSON array, with the next one's address in its `Link` header. */
export async function linkedPage<T>(
  client: HostClient,
  target: string,
  item: z.ZodType<T>,
): Promise<Page<T>> {
  const { body: items, headers } = await client.request('GET', target, undefined, z.array(item));
  const next = /<([^>]+)>\s*;\s*rel="?next"?/.exec(headers.get('link') ?? '')?.[1];
  return next === undefined ? { items } : { items, next };
}

/** Every item, or an error: a list that was silently cut short would have comments posted twice. */
export async function allPages<T>(first: string, read: (cursor: string) => Promise<Page<T>>): Promise<T[]> {
  const items: T[] = [];
  const seen = new Set<string>();
  for (let cursor: string | undefined = first; cursor !== undefined;) {
    if (seen.has(cursor) || seen.size === MOST_PAGES) {
      throw new PrecedentError(
        'too-large',
        `The host's pages did not end after ${seen.size}. Check any proxy in front of it.`,
      );
    }
    seen.add(cursor);
    const page: Page<T> = await read(cursor);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

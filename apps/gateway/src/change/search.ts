import { pathMatcher } from '@precedent/config';
import { PrecedentError, type InputOf, type OutputOf, type SearchCode } from '@precedent/contracts';
import type { NumberedLine } from '@precedent/diff';
import { headPath } from './head-path.js';

export type SearchResult = OutputOf<typeof SearchCode>;

export interface SearchQuery {
  readonly text: string;
  readonly limit: number;
  readonly covers: (path: string) => boolean;
}

export interface RedactedFile {
  readonly path: string;
  readonly lines: readonly NumberedLine[];
}

/** How much of a long line is kept on each side of the match. */
const MARGIN = 150;

export function searchQuery({
  text,
  within,
  limit,
}: Omit<InputOf<typeof SearchCode>, 'change'>): SearchQuery {
  if (/[\0\r\n]/.test(text))
    throw new PrecedentError('invalid-input', 'Search for one line of text at a time.');
  const place = headPath(within ?? '.');
  if (place === '.') return { text, limit, covers: () => true };
  const matchesGlob = pathMatcher([place]);
  // A real path, such as `app/[id]`, may also look like a glob.
  return { text, limit, covers: (path) => `${path}/`.startsWith(`${place}/`) || matchesGlob(path) };
}

/** Both the matches and `truncated` come from redacted text alone. Reads no further than it must. */
export async function searchFiles(
  files: AsyncIterable<RedactedFile> | Iterable<RedactedFile>,
  query: SearchQuery,
): Promise<SearchResult> {
  const matches: SearchResult['matches'] = [];
  for await (const { path, lines } of files) {
    for (const { line, text } of lines) {
      const at = text.indexOf(query.text);
      if (at < 0) continue;
      if (matches.length === query.limit) return { matches, truncated: true };
      matches.push({ path, line, text: around(text, at - MARGIN, at + query.text.length + MARGIN) });
    }
  }
  return { matches, truncated: false };
}

function around(text: string, start: number, end: number): string {
  const kept = text.slice(Math.max(0, start), end).toWellFormed();
  return `${start > 0 ? '…' : ''}${kept}${end < text.length ? '…' : ''}`;
}

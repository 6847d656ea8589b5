import { posix } from 'node:path';

/** Each is searched apart, so that thousands of threads cannot crowd out one rule. */
export const SHELF = {
  discussed: 'shelf:discussed',
  stated: 'shelf:stated',
  lesson: 'shelf:lesson',
  rejection: 'shelf:rejection',
};

/**
 * A small shelf has a second copy of its terms, spelled its own way. A keyword search there then reads its
 * matches alone, and not those of every thread.
 */
export function termsOnShelf(shelf: 'stated' | 'rejection', terms: readonly string[]): string[] {
  return terms.map((term) => `0${shelf.charAt(0)}${term}`);
}

export const GLOB = /[*?[{(!]/;

/** A file with no extension, such as a Makefile, is of the type that its name gives. */
export const typeTag = (path: string): string =>
  `type:${(posix.extname(path) || posix.basename(path)).toLowerCase()}`;
export const folderTag = (path: string): string => `folder:${posix.dirname(path)}`;
export const symbolTag = (symbol: string): string => `symbol:${symbol}`;

/** The tags of stated memories whose path may cover this file. */
export function coveringTags(path: string): string[] {
  const parts = path.split('/');
  return ['', ...parts, ...parts.map((_, at) => parts.slice(0, at + 1).join('/'))].map(
    (place) => `under:${place}`,
  );
}

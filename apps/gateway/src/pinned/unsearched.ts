import { exclusionByPath, isNamedLikeText, sizeLimitOf } from '@precedent/change';
import type { TreeFile } from '@precedent/contracts';

export function unsearchedAsIgnored(files: readonly TreeFile[]): string[] {
  return files.some(({ ignored }) => ignored) ? ['Files that the team ignores were not searched.'] : [];
}

/**
 * Sentences that say which of these files a search cannot see. They do not depend on the text that is sought, or
 * they would confirm a guess at what an ignored file holds.
 */
export function unsearched(files: readonly TreeFile[], emptyBlob: string): string[] {
  // A blob that a partial clone lacks has no size.
  const isUnread = ({ path, blob, size }: TreeFile): boolean =>
    (size === 0 ? blob !== emptyBlob : size > sizeLimitOf(path) && isNamedLikeText(path)) &&
    !exclusionByPath(path, { ignore: [] });
  const [first, ...others] = files.filter((file) => !file.ignored && isUnread(file));
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return [
    ...unsearchedAsIgnored(files),
    ...(first
      ? [`${JSON.stringify(first.path)}${more} could not be searched: too large, or missing from this clone.`]
      : []),
  ];
}

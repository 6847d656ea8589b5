import { documentOf, type Citation, type Memory, type Scope } from '@precedent/contracts';

interface Repository {
  readonly scope: Scope;
  /** Where its base commit's files are on the web. */
  readonly filesUrl?: string | undefined;
}

/** Links a citation of a learned document, or of a lesson from one, to its file. Memory stores no such link. */
export function withDocumentLink<T extends Citation>(
  citation: T,
  supplied: readonly Memory[],
  { scope, filesUrl }: Repository,
): T {
  if (citation.url !== undefined || filesUrl === undefined) return citation;
  // What another scope shares comes from that repository's files.
  const memory = supplied.find((one) => one.id === citation.memoryId && one.scope === scope);
  const path = memory && documentOf(memory);
  return path ? { ...citation, url: filesUrl + path.split('/').map(encodeURIComponent).join('/') } : citation;
}

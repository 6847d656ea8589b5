import type { Bus } from '@precedent/bus';
import { FindLeftMemory, ListReviewedFolders, type OutputOf, type Repository } from '@precedent/contracts';

type Left = OutputOf<typeof FindLeftMemory>['left'][number];

const MAX_FOLDER_SCOPES = 100;

/** Notices of the memory that a repository left behind when its remote, and so its scope, changed. */
export async function leftMemoryNotices(
  bus: Bus,
  repository: Repository,
  isRemote: boolean,
): Promise<string[]> {
  const { root, scope, checkout, localScope } = repository;
  // A server's folders are not this machine's.
  const folders = isRemote ? [] : (await bus.request(ListReviewedFolders, {})).folders;
  const folderScopes = folders
    .flatMap((folder) => (folder.dir === root ? folder.scope : []))
    .slice(0, MAX_FOLDER_SCOPES);
  const { left } = await bus.request(FindLeftMemory, { scope, checkout, localScope, folderScopes });
  return left.map((one) => noticeOf(one, scope));
}

export function countOf(memories: number): string {
  return memories === 1 ? '1 memory' : `${memories} memories`;
}

/** The command names both scopes, so that it works from any folder. */
function noticeOf({ scope: from, memories, mayMove }: Left, scope: string): string {
  const command = `precedent memory move --from ${shellWord(from)} --scope ${shellWord(scope)}`;
  const fact = `This repository's scope is ${scope}, so it does not use the ${countOf(memories)} in ${from}.`;
  return mayMove
    ? `${fact} If that is this repository under another name, move its memory here (or add --decline to leave it there): ${command}`
    : `${fact} That scope is private and this one is public. To end this notice: ${command} --decline`;
}

/** A remote's address may hold anything. */
function shellWord(text: string): string {
  return /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { readablePath, type RawPath } from '../git/raw-path.js';
import type { PrivateFolders } from '../storage/private-folders.js';
import { LocalRepository } from './local-repository.js';
import { WorkingTree } from './working-tree.js';

const AT_ONCE = 4;

/** The submodules that hold uncommitted work. Each is read as a repository of its own, so nothing that it configures is run. */
export async function editedSubmodules(
  { root }: LocalRepository,
  tree: WorkingTree,
  folders: PrivateFolders,
  home: string,
): Promise<RawPath[]> {
  const edited = await pLimit(AT_ONCE).map(await tree.submodules(), async (path) => {
    const dir = join(root, readablePath(path));
    if (!existsSync(join(dir, '.git'))) return [];
    const inner = await LocalRepository.open(dir, folders).catch(() => undefined);
    // git takes a folder with a broken `.git` for a part of the repository around it, and a link may lead anywhere.
    const head = inner?.root === dir ? await inner.resolve('HEAD') : undefined;
    if (!inner || head === undefined) return [];
    const isEdited = await inner.store.withScratch(async (scratch) => {
      const innerTree = await WorkingTree.attach(inner, scratch, home);
      return (
        (await innerTree.differsFrom(head)) ||
        (await editedSubmodules(inner, innerTree, folders, home)).length > 0
      );
    });
    return isEdited ? [path] : [];
  });
  return edited.flat();
}

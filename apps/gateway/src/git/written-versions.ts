import { linesOf } from './blobs.js';
import { rawFields } from './raw-path.js';
import type { Git } from './run-git.js';
import { kindOf, type TreeEntry } from './tree.js';

/** A version of a file that a commit has, and none of its parents. */
export interface WrittenVersion {
  readonly commit: string;
  readonly file: TreeEntry;
  /** The same file in each parent that has it, by whatever name. */
  readonly earlier: readonly TreeEntry[];
}

/** In the order of the commits. A merge writes only what differs from all of its parents, as where it settles a conflict. */
export async function writtenVersions(git: Git, commits: readonly string[]): Promise<WrittenVersion[]> {
  const args = ['diff-tree', '--stdin', '--root', '-r', '-z', '--raw', '-c', '--find-renames'];
  const fields = rawFields(await git(args, { input: linesOf(commits), lasting: true })).values();
  const versions: WrittenVersion[] = [];
  let commit = '';
  for (const field of fields) {
    if (!field.startsWith(':')) {
      commit = field;
      continue;
    }
    // The modes, then the ids, then a status. The parents' come before the commit's own.
    const words = field.replace(/^:+/, '').split(' ');
    // A rename's score marks the one kind of record that names two paths.
    if (/^R\d/.test(words.pop() ?? '')) fields.next();
    const ids = words.splice(words.length / 2);
    const rawPath = fields.next().value ?? '';
    const entries = ids.map((id, at) => ({ rawPath, mode: words[at] ?? '', id }));
    const file = entries.pop();
    if (file && isFile(file)) versions.push({ commit, file, earlier: entries.filter(isFile) });
  }
  return versions;
}

function isFile(entry: TreeEntry): boolean {
  return entry.mode !== '000000' && kindOf(entry) === 'file';
}

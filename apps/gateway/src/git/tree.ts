import { rawFields, readablePath, type RawPath } from './raw-path.js';
import type { Git } from './run-git.js';

/** One version of one path. */
export interface TreeEntry {
  readonly rawPath: RawPath;
  readonly mode: string;
  readonly id: string;
}

export function kindOf({ mode }: TreeEntry): 'file' | 'link' | 'submodule' {
  if (mode === '120000') return 'link';
  return mode === '160000' ? 'submodule' : 'file';
}

/** Every entry of a commit, by its readable path. */
export async function listTree(git: Git, commit: string): Promise<Map<string, TreeEntry>> {
  return parseTree(await git(['ls-tree', '-r', '-z', commit]));
}

export async function findInTree(git: Git, commit: string, path: string): Promise<TreeEntry | undefined> {
  return parseTree(await git(['ls-tree', '-z', commit, '--', path], { lasting: true })).get(path);
}

/** The paths of the files that hold this text, in UTF-8. */
export async function pathsHolding(git: Git, commit: string, text: string): Promise<string[]> {
  const output = await git(['grep', '-l', '-z', '-I', '--fixed-strings', '-f', '-', commit], {
    input: text,
    accept: [1],
  });
  return rawFields(output).map((field) => readablePath(field.slice(`${commit}:`.length)));
}

function parseTree(output: Buffer): Map<string, TreeEntry> {
  return new Map(
    rawFields(output).map((field) => {
      const tab = field.indexOf('\t');
      const [mode = '', , id = ''] = field.slice(0, tab).split(' ');
      const rawPath = field.slice(tab + 1);
      return [readablePath(rawPath), { rawPath, mode, id }];
    }),
  );
}

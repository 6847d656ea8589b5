import { LIMITS, PrecedentError, type FileEntry } from '@precedent/contracts';
import { rawFields, readablePath } from './raw-path.js';
import { onRefusal, type Git } from './run-git.js';
import type { TreeEntry } from './tree.js';

/** A changed path with its two versions. */
export interface TreeChange {
  readonly entry: FileEntry;
  readonly before: TreeEntry | undefined;
  readonly after: TreeEntry | undefined;
}

/** git's default since 2.33, fixed here so that every version pairs the same files. */
const RENAME_LIMIT = 1000;

const CHANGES: Readonly<Record<string, FileEntry['change']>> = { A: 'added', D: 'deleted', R: 'renamed' };

export function refuseTooManyFiles(count: number, advice: string): void {
  if (count <= LIMITS.changedFiles) return;
  const limit = LIMITS.changedFiles.toLocaleString('en-US');
  throw new PrecedentError('too-large', `The change has more than ${limit} files. ${advice}`);
}

export async function diffTrees(git: Git, base: string, head: string): Promise<TreeChange[]> {
  const advice = 'Choose a closer --base, or review it in parts.';
  const diff = async (...options: string[]): Promise<TreeChange[]> => {
    // Past the threshold git takes a file for binary, and does not load it to count its lines.
    const threshold = `core.bigFileThreshold=${LIMITS.fileBytes}`;
    return parseRawDiff(
      await git(['-c', threshold, 'diff-tree', '-r', '-z', '--raw', ...options, base, head]),
    );
  };

  // This pass reads no file, so a huge change is refused before renames are sought and lines counted.
  const unpaired = await diff('--no-renames');
  const count = (change: FileEntry['change']): number =>
    unpaired.filter(({ entry }) => entry.change === change).length;
  refuseTooManyFiles(unpaired.length - Math.min(count('added'), count('deleted')), advice);

  // One missing object fails this pass. The plain list then lets each file fail or succeed by itself.
  const changes = await diff('--numstat', '--find-renames', `-l${RENAME_LIMIT}`).catch(onRefusal(unpaired));
  refuseTooManyFiles(changes.length, advice);
  return changes;
}

/** Reads every `--raw` record, then the `--numstat` records, which come in the same order. */
function parseRawDiff(output: Buffer): TreeChange[] {
  const fields = rawFields(output).values();
  const next = (): string => fields.next().value ?? '';
  const changes: TreeChange[] = [];
  let counted = 0;
  for (const field of fields) {
    if (field.startsWith(':')) {
      changes.push(parseRecord(field, next));
      continue;
    }
    const entry = changes[counted++]?.entry;
    if (!entry) break;
    const [additions, deletions] = field.split('\t', 2).map((count) => (count === '-' ? 0 : Number(count)));
    Object.assign(entry, { additions, deletions });
    if (entry.change === 'renamed') fields.drop(1).next();
  }
  return changes;
}

export function parseRecord(record: string, nextPath: () => string): TreeChange {
  const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = record.slice(1).split(' ');
  const change = CHANGES[status.charAt(0)] ?? 'modified';
  const oldPath = nextPath();
  const path = change === 'renamed' ? nextPath() : oldPath;
  return {
    entry: {
      path: readablePath(path),
      ...(change === 'renamed' && { oldPath: readablePath(oldPath) }),
      change,
      additions: 0,
      deletions: 0,
    },
    before: change === 'added' ? undefined : { rawPath: oldPath, mode: oldMode, id: oldId },
    after: change === 'deleted' ? undefined : { rawPath: path, mode: newMode, id: newId },
  };
}

import { isoDate } from '../git/blame.js';
import { rawFields } from '../git/raw-path.js';
import { onRefusal, type Git } from '../git/run-git.js';
import { parseRecord, type TreeChange } from '../git/tree-diff.js';

/** Not yet redacted. */
export interface LogEntry {
  readonly id: string;
  readonly parents: readonly string[];
  readonly date: string;
  readonly message: string;
}

/** Keeps a sweeping commit from costing seconds. Past it, only files moved unchanged are paired. */
const RENAME_LIMIT = 100;
const MAX_NAMESAKES = 50;

/** Leaves out the ids that name no commit here. */
export async function logEntries(git: Git, ids: readonly string[]): Promise<LogEntry[]> {
  if (ids.length === 0) return [];
  const input = ids.map((id) => `${id}\n`).join('');
  return readLog(git, ['--no-walk=unsorted', '--ignore-missing', '--stdin'], input);
}

/** The newest ancestors of a commit whose message holds one of these texts. */
export function entriesSaying(git: Git, commit: string, texts: readonly string[]): Promise<LogEntry[]> {
  const greps = texts.map((text) => `--grep=${text.replaceAll('\0', '')}`);
  return readLog(git, [`--max-count=${MAX_NAMESAKES}`, '--fixed-strings', ...greps, `${commit}^@`, '--']);
}

async function readLog(git: Git, args: readonly string[], input?: string): Promise<LogEntry[]> {
  const output = await git(['log', '-z', '--format=%H %ct %P%n%B', ...args], { input }).catch(onRefusal(''));
  const records = output.toString().split('\0').slice(0, -1);
  return records.map((record) => {
    const [header = '', ...message] = record.split(/\r?\n/);
    const [id = '', seconds, ...parents] = header.trim().split(' ');
    return { id, parents, date: isoDate(Number(seconds)), message: message.join('\n').trim() };
  });
}

/** What each commit changed against its first parent, from one process. Undefined where trees are missing. */
export async function changesOf(
  git: Git,
  entries: readonly LogEntry[],
): Promise<Map<string, TreeChange[]> | undefined> {
  const input = entries.map(({ id, parents }) => `${[id, ...parents.slice(0, 1)].join(' ')}\n`).join('');
  const diff = (...options: string[]): Promise<Buffer | undefined> =>
    git(['diff-tree', '--stdin', '--root', '-r', '-z', '--raw', ...options], { input }).catch(
      onRefusal(undefined),
    );
  // Finding renames reads files, which a partial clone may lack.
  const output = (await diff('--find-renames', `-l${RENAME_LIMIT}`)) ?? (await diff('--no-renames'));
  if (!output) return undefined;

  const changes = new Map(entries.map(({ id }): [string, TreeChange[]] => [id, []]));
  const fields = rawFields(output).values();
  let current: TreeChange[] | undefined;
  for (const field of fields) {
    if (field.startsWith(':')) current?.push(parseRecord(field, () => fields.next().value ?? ''));
    else current = changes.get(field);
  }
  return changes;
}

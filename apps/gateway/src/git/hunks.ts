import type { DiffLine, Hunk } from '@precedent/contracts';
import { numberedTree } from './numbered-tree.js';
import type { ObjectStore } from './object-store.js';
import type { Git } from './run-git.js';

/** One version of a text file. */
export interface TextVersion {
  readonly id: string;
  readonly lines: readonly string[];
  /** The text, where git cannot find the lines in the stored bytes, as in UTF-16. */
  readonly transcoded?: string | undefined;
  /** The first line that did not decode. */
  readonly garbledLine?: number | undefined;
}

export interface TextPair {
  readonly before: TextVersion | undefined;
  readonly after: TextVersion | undefined;
}

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** git's hunks for each pair, with three lines of context. One diff serves the whole batch. */
export async function diffTexts(store: ObjectStore, pairs: readonly TextPair[]): Promise<Hunk[][]> {
  if (pairs.length === 0) return [];
  const ids = pairs.map(({ before, after }) => [before?.id, after?.id]);
  const patch = await store.lasting(['hunks', ids], () =>
    store.withScratch(async ({ git }) => {
      const trees = await Promise.all([
        writeTree(
          git,
          pairs.map(({ before }) => before),
        ),
        writeTree(
          git,
          pairs.map(({ after }) => after),
        ),
      ]);
      return git(['diff-tree', '--patch', '--text', '--unified=3', '--no-renames', ...trees]);
    }),
  );
  const hunks = pairs.map((): Hunk[] => []);
  for (const section of `\n${patch.toString('latin1')}`.split('\ndiff --git a/').slice(1)) {
    const index = Number.parseInt(section);
    const pair = pairs[index];
    if (pair) hunks[index] = parseHunks(section, pair);
  }
  return hunks;
}

async function writeTree(git: Git, versions: readonly (TextVersion | undefined)[]): Promise<string> {
  const blobs = versions.map(async (version) =>
    version?.transcoded === undefined
      ? version?.id
      : (await git(['hash-object', '-w', '--stdin'], { input: version.transcoded })).toString().trim(),
  );
  return numberedTree(git, await Promise.all(blobs));
}

/** Takes only the first character of each line from git. The text comes from the decoded versions. */
function parseHunks(section: string, { before, after }: TextPair): Hunk[] {
  const hunks: Hunk[] = [];
  let [oldLine, newLine] = [0, 0];
  const oldText = (): string => before?.lines[oldLine - 1] ?? '';
  const newText = (): string => after?.lines[newLine - 1] ?? '';
  const add = (line: DiffLine): void => void hunks.at(-1)?.lines.push(line);
  for (const row of section.split('\n')) {
    const [, oldStart, oldCount = '1', newStart, newCount = '1'] = HEADER.exec(row) ?? [];
    if (oldStart !== undefined) {
      [oldLine, newLine] = [Number(oldStart), Number(newStart)];
      hunks.push({
        oldStart: oldLine,
        oldCount: Number(oldCount),
        newStart: newLine,
        newCount: Number(newCount),
        lines: [],
      });
    } else if (row.startsWith('-')) {
      add({ kind: 'removed', text: oldText(), oldLine: oldLine++ });
    } else if (row.startsWith('+')) {
      add({ kind: 'added', text: newText(), newLine: newLine++ });
    } else if (row.startsWith(' ')) {
      add({ kind: 'context', text: newText(), oldLine: oldLine++, newLine: newLine++ });
    }
  }
  return hunks;
}

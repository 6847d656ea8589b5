import { commonFolder, entryOf, folderOf, isWithin } from './folders.js';
import { byConcern, type GraphFile } from './graph.js';

export interface Folds {
  /** With `auto`, a column that is too long to read is folded until it is not. */
  fold: 'auto' | 'none';
  folded: string[];
  opened: string[];
}

/** One file, or several that are shown as their folder. */
export interface Group {
  folder: string;
  files: GraphFile[];
}

const WEIGHTS = { red: 12, amber: 4, green: 1, unrated: 1 };

/** Groups one column's files. The `pinned` always stand alone, and pinning one leaves the other groups as they were. */
export function foldColumn(
  files: readonly GraphFile[],
  rows: number,
  folds: Folds,
  pinned: ReadonlySet<string>,
): Group[] {
  const byHand = Map.groupBy(files, ({ path }) => folds.folded.find((folder) => isWithin(path, folder)));
  const free = byHand.get(undefined) ?? [];
  return [
    ...[...byHand].flatMap(([folder, held]) => (folder === undefined ? [] : [{ folder, files: held }])),
    ...(folds.fold === 'auto' && free.length > rows ? fitInto(free, rows) : free.map(alone)).flatMap(
      (group) => open(group, folds.opened),
    ),
  ].flatMap(({ folder, files: held }) => {
    const rest = held.filter(({ path }) => !pinned.has(path));
    return [
      ...held.filter(({ path }) => pinned.has(path)).map(alone),
      ...(rest.length > 0 ? [{ folder, files: rest }] : []),
    ];
  });
}

export function foldFolder({ fold, folded, opened }: Folds, folder: string): Folds {
  const outside = (other: string): boolean => !isWithin(other, folder);
  return { fold, folded: [...folded.filter(outside), folder], opened: opened.filter(outside) };
}

export function openFolder({ fold, folded, opened }: Folds, folder: string): Folds {
  return {
    fold,
    folded: folded.filter((other) => other !== folder),
    opened: [...opened.filter((other) => other !== folder), folder],
  };
}

/** Files that need a look get a row first. Then the weightiest folder or file is taken out of its parent, while there is room. */
function fitInto(files: readonly GraphFile[], rows: number): Group[] {
  const urgent = new Set(
    files
      .filter(({ risk, flags }) => risk === 'red' || flags > 0)
      .sort(byConcern)
      .slice(0, Math.floor(rows / 2)),
  );
  let groups = [together(files.filter((file) => !urgent.has(file)))];
  while (groups.length + urgent.size < rows) {
    const [best] = groups
      .flatMap((parent) => {
        const parts = entriesOf(parent);
        return parts.length > 1 ? parts.map((part) => ({ parent, part, weight: weightOf(part) })) : [];
      })
      .sort((one, other) => other.weight - one.weight);
    if (!best) break;
    const taken = new Set(best.part.files);
    const rest = together(best.parent.files.filter((file) => !taken.has(file)));
    groups = [...groups.filter((group) => group !== best.parent), best.part, rest];
  }
  return [...[...urgent].map(alone), ...groups];
}

function open(group: Group, opened: readonly string[]): Group[] {
  if (group.files.length === 1 || !opened.includes(group.folder)) return [group];
  return entriesOf(group).flatMap((entry) => open(entry, opened));
}

function entriesOf({ folder, files }: Group): Group[] {
  return [...Map.groupBy(files, ({ path }) => entryOf(path, folder)).values()].map(together);
}

function together(files: GraphFile[]): Group {
  return { folder: commonFolder(files.map(({ path }) => path)), files };
}

function alone(file: GraphFile): Group {
  return { folder: folderOf(file.path), files: [file] };
}

function weightOf({ files }: Group): number {
  return files.reduce((sum, { risk }) => sum + WEIGHTS[risk], 0);
}

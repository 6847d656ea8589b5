import { posix } from 'node:path';
import { wordsIn } from './gist.js';
import { indexBy, isMember, mayImport, type Names } from './names.js';

/** In the other languages, files of one folder see each other with no import. */
const NEEDS_IMPORTS = new Set(['javascript', 'python']);
/** What one file defines, every other can use once it is loaded. */
const HAS_GLOBAL_NAMES = new Set(['ruby', 'php']);
const MODULE_WORDS = ['import', 'export', 'exports', 'require'];

/** Which files of a change may mean which others, judged by the words of their imports and the members that they name. */
export class Links {
  private readonly defining: ReadonlyMap<string, readonly Names[]>;
  private readonly borrowing: ReadonlyMap<string, readonly Names[]>;
  private readonly data: ReadonlyMap<string, readonly Names[]>;
  private readonly setting: ReadonlyMap<string, readonly Names[]>;
  private readonly renaming: ReadonlyMap<string, readonly Names[]>;
  private readonly sources = new Map<Names, ReadonlyMap<string, readonly Names[]>>();
  private readonly neighbours = new Map<Names, ReadonlySet<Names>>();

  constructor(files: readonly Names[]) {
    const { code = [], data = [] } = Object.groupBy(files, ({ family }) => (family ? 'code' : 'data'));
    this.defining = indexBy(code, (file) => file.declaring.keys().filter((name) => defines(file, name)));
    this.borrowing = indexBy(code, (file) => file.using.keys().filter((name) => borrows(file, name)));
    this.data = indexBy(data, ({ stem }) => [stem]);
    this.setting = indexBy(data, ({ isProse, using }) => (isProse ? [] : using.keys().filter(isSettingName)));
    this.renaming = indexBy(code, ({ stem, renames }) => (renames ? [stem] : []));
  }

  /** By name, the other files that it may come from. One with no grammar is named with its extension, as `limits.json`. */
  sourcesOf(file: Names): ReadonlyMap<string, readonly Names[]> {
    const known = this.sources.get(file);
    if (known) return known;
    const found = new Map<string, readonly Names[]>();
    for (const [name, users] of file.using) {
      const code = this.defining.has(name) && borrows(file, name) ? (this.defining.get(name) ?? []) : [];
      const data = (this.data.get(name) ?? []).filter((other) => {
        const words = wordsIn(posix.basename(other.path));
        return other !== file && users.some(({ names }) => words.every((word) => names.includes(word)));
      });
      const others = [
        ...code.filter((other) => canSee(file, other, name) || namesMemberOf(file, other, name)),
        ...data,
        ...(this.setting.get(name) ?? []).filter((other) => other !== file),
        ...this.renamersOf(file, name),
      ];
      if (others.length > 0) found.set(name, others);
    }
    this.sources.set(file, found);
    return found;
  }

  usersOf(home: Names, name: string): Names[] {
    return (this.borrowing.get(name) ?? []).filter((file) => canSee(file, home, name));
  }

  /** The file, and all that it may take anything from, directly or not. */
  reachOf(file: Names): Set<Names> {
    const reached = new Set([file]);
    for (const one of reached) {
      const next = this.neighbours.get(one) ?? this.neighboursOf(one);
      this.neighbours.set(one, next);
      for (const other of next) reached.add(other);
    }
    return reached;
  }

  /** A member's name alone is not followed here: by way of `get` and `close`, every file would reach every other. */
  private neighboursOf(file: Names): Set<Names> {
    return new Set(
      [...this.sourcesOf(file)].flatMap(([name, others]) =>
        others.filter((other) => canSee(file, other, name) || !namesMemberOf(file, other, name)),
      ),
    );
  }

  /** The files that the name is imported from, if they need not declare it: `export default`, `module.exports`. */
  private renamersOf(file: Names, name: string): Names[] {
    if (this.renaming.size === 0 || file.family !== 'javascript') return [];
    return (file.declaring.get(name) ?? [])
      .filter(mayImport)
      .flatMap(({ names, parent }) => [...names, ...(parent?.names ?? [])])
      .flatMap((word) => this.renaming.get(word) ?? [])
      .filter((other) => other !== file);
  }
}

/** An environment variable or a build's setting, which code reads by a name that another file sets. */
export function isSettingName(name: string): boolean {
  return /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(name);
}

export function defines(file: Names, name: string): boolean {
  return file.declaring.get(name)?.some((piece) => piece.role !== 'import') ?? false;
}

/** A file's own definition hides any other, except after a dot. */
function borrows(file: Names, name: string): boolean {
  const isOwn = file.declaring.get(name)?.every((piece) => !piece.isMethod && !mayImport(piece)) ?? false;
  return !isOwn || (file.using.get(name)?.some((piece) => file.meansMember(piece, name)) ?? false);
}

function canSee(file: Names, other: Names, name: string): boolean {
  if (file === other || file.family !== other.family) return false;
  if (file.importWords.has(other.stem) || hasGlobalNames(other)) return true;
  // An import may go through a file that only re-exports.
  if (file.declaring.get(name)?.some(mayImport))
    return other.declaring.get(name)?.some(({ parent }) => !parent) ?? true;
  return file.folder === other.folder && !NEEDS_IMPORTS.has(file.family ?? '');
}

/** An object may come as an argument, from a class that the file never imports. */
function namesMemberOf(file: Names, other: Names, name: string): boolean {
  if (file === other || file.family !== other.family) return false;
  const isNamed = file.using.get(name)?.some(({ members }) => members.has(name)) ?? false;
  return isNamed && (other.declaring.get(name)?.some(isMember) ?? false);
}

function hasGlobalNames({ family = '', using }: Names): boolean {
  const isScript = family === 'javascript' && !MODULE_WORDS.some((word) => using.has(word));
  return isScript || HAS_GLOBAL_NAMES.has(family);
}

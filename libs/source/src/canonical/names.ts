import { posix } from 'node:path';
import { languageOf } from '../language.js';
import { wordsIn } from './gist.js';
import { ancestorsOf, nameOf, type Document, type Piece } from './piece.js';

const PROSE = /\.(md|mdx|rst|adoc)$/i;
const NAMES_ITS_RECEIVER = new Set(['javascript', 'python', 'go']);

export interface PieceInFile {
  readonly file: Names;
  readonly piece: Piece;
}

/** A file at head, indexed by the names in it. */
export class Names {
  readonly folder: string;
  /** Files of one family can use each other's definitions. */
  readonly family: string | undefined;
  readonly isProse: boolean;
  /** The word by which an import would name this file. */
  readonly stem: string;
  readonly order: ReadonlyMap<Piece, number>;
  readonly members: ReadonlyMap<Piece | undefined, readonly Piece[]>;
  readonly ambient: ReadonlyMap<Piece | undefined, readonly Piece[]>;
  readonly byName: ReadonlyMap<string, readonly Piece[]>;
  readonly declaring: ReadonlyMap<string, readonly Piece[]>;
  readonly settingField: ReadonlyMap<string, readonly Piece[]>;
  readonly using: ReadonlyMap<string, readonly Piece[]>;
  /** Every word of its imports, and of what may be one, such as a `require`. */
  readonly importWords: ReadonlySet<string>;
  /** Whether others may know something of it by a name that it does not declare. */
  readonly renames: boolean;
  private readonly settingVariable: ReadonlyMap<string, readonly Piece[]>;

  constructor(
    readonly path: string,
    readonly document: Document,
  ) {
    const { pieces } = document;
    const { dir, name } = posix.parse(path);
    this.folder = dir;
    this.family = languageOf(path)
      ?.replace(/^(typescript|tsx)$/, 'javascript')
      .replace('kotlin', 'java');
    this.isProse = PROSE.test(path);
    this.stem =
      wordsIn(/^(index|__init__|mod)$/.test(name) || this.family === 'go' ? dir : name).at(-1) ?? '';
    this.order = new Map(pieces.map((piece, at) => [piece, at]));
    this.members = Map.groupBy(pieces, ({ parent }) => parent);
    this.ambient = Map.groupBy(
      pieces.filter(({ role }) => role === 'ambient'),
      // An import for its side effects acts on the file, though it stands in a group.
      ({ parent }) => (parent?.role === 'import' ? parent.parent : parent),
    );
    this.byName = Map.groupBy(
      pieces.filter((piece) => this.members.has(piece)),
      nameOf,
    );
    this.declaring = indexBy(pieces, ({ declares }) => declares);
    this.using = indexBy(pieces, ({ names }) => names);
    this.settingVariable = indexBy(pieces, (piece) => this.variablesSetBy(piece));
    this.settingField = indexBy(pieces, (piece) => (isTest(piece) ? [] : piece.fieldsSet));
    this.importWords = new Set(pieces.flatMap((piece) => (mayImport(piece) ? piece.names : [])));
    this.renames = this.family === 'javascript' && pieces.some(exportsUnderAnyName);
  }

  meantBy(name: string, isMember: boolean, user?: Piece): Piece[] {
    const isMeant = (piece: Piece): boolean => (isMember || !piece.isMethod) && (!user || sees(user, piece));
    return this.declaring.get(name)?.filter(isMeant) ?? [];
  }

  /** What sets the variable that a user means by this name, and not a namesake in another suite of tests. */
  settersOf(name: string, user: Piece): Piece[] {
    const setters = this.settingVariable.get(name);
    if (!setters) return [];
    const declared = this.declaring.get(name) ?? [];
    const meant = declared.filter((piece) => sees(user, piece));
    return setters.filter(
      (setter) =>
        meant.some((piece) => sees(setter, piece)) || !declared.some((piece) => sees(setter, piece)),
    );
  }

  /** Whether a piece's use of a name can mean a method or a field. Where `this` is implicit, any use can. */
  meansMember({ role, members }: Piece, name: string): boolean {
    return members.has(name) || role === 'variable' || !NAMES_ITS_RECEIVER.has(this.family ?? '');
  }

  /** Locals are set everywhere, so a bare name counts only where the file has such a variable, or outside functions. */
  private variablesSetBy(setter: Piece): readonly string[] {
    if (setter.role === 'ambient' && setter.declares.length === 0) return setter.namesSet;
    const isInReach = (piece: Piece): boolean =>
      piece.role === 'variable' &&
      !(piece.isField && NAMES_ITS_RECEIVER.has(this.family ?? '')) &&
      sees(setter, piece);
    return setter.namesSet.filter((name) => this.declaring.get(name)?.some(isInReach));
  }
}

/** What a suite of tests declares is local to it. Suites are compared by name, since the user may be of the old side. */
export function sees(user: Piece, { parent: suite }: Piece): boolean {
  if (suite?.role !== 'standalone') return true;
  return [user, ...ancestorsOf(user)].some(({ title }) => title === suite.title);
}

export function exportsUnderAnyName({ role, names }: Piece): boolean {
  const at = names.indexOf('export');
  if (at < 0) return role === 'ambient' && names.includes('exports');
  return names[at + 1] === 'default' || (role === 'standalone' && names.includes('as'));
}

/** What a test sets, it sets for itself. */
function isTest({ role, declares }: Piece): boolean {
  return role === 'standalone' || declares.some((name) => /^(test_|Test)/.test(name));
}

export function isMember({ role, parent, isMethod = false }: Piece): boolean {
  return role !== 'import' && (isMethod || parent?.role === 'definition');
}

export function mayImport({ role, names, declares }: Piece): boolean {
  return role === 'import' || (role === 'ambient' && declares.length === 0) || names.includes('require');
}

export function indexBy<T>(items: Iterable<T>, keysOf: (item: T) => Iterable<string>): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) if (!index.get(key)?.push(item)) index.set(key, [item]);
  }
  return index;
}

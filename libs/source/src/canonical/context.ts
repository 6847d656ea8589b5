import { posix } from 'node:path';
import type { Edit } from './edits.js';
import { digestOf, wordsIn } from './gist.js';
import { indexBy, mayImport, type Names } from './names.js';
import { ancestorsOf, nameOf, type Piece } from './piece.js';

/** In the other languages, files of one folder see each other with no import. */
const NEEDS_IMPORTS = new Set(['javascript', 'python']);

/**
 * What the edits of one change depend on, and what depends on them. It goes by names and not by types, so it takes in
 * more than it must.
 */
export class Surroundings {
  private readonly declaring: ReadonlyMap<string, readonly Names[]>;
  private readonly using: ReadonlyMap<string, readonly Names[]>;
  private readonly unparsed: ReadonlyMap<string, readonly Names[]>;
  private readonly resolved = new Map<Names, Map<string, readonly Names[]>>();

  constructor(files: readonly Names[]) {
    const code = files.filter(({ family }) => family !== undefined);
    this.declaring = indexBy(code, (file) => file.declaring.keys().filter((name) => defines(file, name)));
    this.using = indexBy(code, ({ using }) => using.keys());
    this.unparsed = indexBy(
      files.filter(({ family }) => family === undefined),
      ({ stem }) => [stem],
    );
  }

  /** The same for two edits whose surroundings are equivalent. */
  digestFor(home: Names, edit: Edit): string {
    const found = this.dependenciesOf(home, edit);
    for (const [piece, file] of this.usersOf(home, edit)) found.set(piece, file);
    for (const piece of edit.new) found.set(piece, home);

    const own = new Set(edit.new);
    const describe = (file: Names, pieces: Piece[]): string => {
      const { imports = [], code = [] } = Object.groupBy(pieces, ({ role }) =>
        role === 'import' ? 'imports' : 'code',
      );
      const show = (piece: Piece): string =>
        `${own.has(piece) ? 'here' : piece.digest} ${piece.parent?.digest ?? ''}${piece.isRelative ? file.folder : ''}`;
      code.sort((one, other) => (file.order.get(one) ?? 0) - (file.order.get(other) ?? 0));
      return digestOf([...imports.map(show).sort(), ...code.map(show)]);
    };
    const byFile = Map.groupBy(found.keys(), (piece) => found.get(piece) ?? home);
    const others = [...byFile].flatMap(([file, pieces]) => (file === home ? [] : describe(file, pieces)));
    return digestOf([describe(home, byFile.get(home) ?? []), ...others.sort()]);
  }

  private dependenciesOf(home: Names, edit: Edit): Map<Piece, Names> {
    const found = new Map<Piece, Names>();
    const followed = new Map<Piece, Names>([...edit.old, ...edit.new].map((piece) => [piece, home]));
    const asked = new Map<Names, Set<string | Piece | undefined>>();
    const isNew = (file: Names, subject: string | Piece | undefined): boolean => {
      const subjects = asked.get(file) ?? new Set();
      asked.set(file, subjects);
      return subjects.size < subjects.add(subject).size;
    };
    const follow = (file: Names, pieces: readonly Piece[] = []): void => {
      for (const piece of pieces) followed.set(piece, file);
    };
    const enter = (file: Names, container: Piece | undefined): void => {
      if (!isNew(file, container)) return;
      // A statement such as `main()` names everything, so it counts but is not followed. A constructor is.
      for (const piece of file.ambient.get(container) ?? [])
        (piece.declares.length > 0 ? followed : found).set(piece, file);
    };

    for (const [piece, file] of followed) {
      const isAtHead = file.order.has(piece);
      if (isAtHead) found.set(piece, file);
      if (piece.parent) follow(file, isAtHead ? [piece.parent] : file.byName.get(nameOf(piece.parent)));
      enter(file, undefined);
      if (file.members.has(piece)) enter(file, piece);
      for (const data of this.dataNamedBy(piece, file))
        for (const block of data.document.pieces) found.set(block, data);
      for (const name of piece.names) {
        // The words of an import's path name nothing in the file.
        if (piece.role === 'import' && file.members.has(piece) && !piece.declares.includes(name)) continue;
        if (!isNew(file, name)) continue;
        follow(file, file.declaring.get(name));
        follow(file, file.setting.get(name));
        for (const other of this.definersOf(name, file)) follow(other, other.declaring.get(name));
      }
    }
    return found;
  }

  /** The direct users of what the edit declares or sets, the members of a class whose header it is, what a comment is over. */
  private *usersOf(home: Names, edit: Edit): Generator<[Piece, Names]> {
    const pieces = [...edit.old, ...edit.new];
    // Whatever uses a new import has it among its own dependencies.
    if (edit.old.length === 0 && pieces.every(({ role }) => role === 'import')) return;
    for (const piece of edit.new) {
      const next = home.document.pieces[(home.order.get(piece) ?? 0) + 1];
      if (piece.role === 'comment' && next) yield [next, home];
      if (edit.old.length > 0) for (const member of home.members.get(piece) ?? []) yield [member, home];
    }
    for (const name of new Set(pieces.flatMap(({ declares }) => declares))) {
      for (const user of home.using.get(name) ?? []) yield [user, home];
      if (!home.family || !pieces.some(({ role, declares }) => role !== 'import' && declares.includes(name)))
        continue;
      for (const file of this.using.get(name) ?? []) {
        if (canSee(file, home, name)) for (const user of file.using.get(name) ?? []) yield [user, file];
      }
    }
  }

  private definersOf(name: string, file: Names): readonly Names[] {
    const candidates = this.declaring.get(name);
    if (!candidates) return [];
    const known = this.resolved.get(file) ?? new Map<string, readonly Names[]>();
    const definers = known.get(name) ?? candidates.filter((other) => canSee(file, other, name));
    this.resolved.set(file, known.set(name, definers));
    return definers;
  }

  /** Changed files with no grammar that a piece names with their extension, as in `limits.json`. */
  private dataNamedBy({ names }: Piece, from: Names): Names[] {
    if (this.unparsed.size === 0) return [];
    return names
      .flatMap((name) => this.unparsed.get(name) ?? [])
      .filter(
        (file) => file !== from && wordsIn(posix.basename(file.path)).every((word) => names.includes(word)),
      );
  }
}

function defines(file: Names, name: string): boolean {
  return file.declaring.get(name)?.some(({ role }) => role !== 'import') ?? false;
}

/** Whether `name` in one file may mean something of the other. */
function canSee(file: Names, other: Names, name: string): boolean {
  if (file === other || file.family !== other.family) return false;
  if (file.importWords.has(other.stem)) return true;
  const own = file.declaring.get(name) ?? [];
  // An import may go through a file that only re-exports.
  if (own.some(mayImport))
    return other.declaring.get(name)?.every((piece) => ancestorsOf(piece).length === 0) ?? true;
  return own.length === 0 && file.folder === other.folder && !NEEDS_IMPORTS.has(file.family ?? '');
}

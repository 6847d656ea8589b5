import type { ImportedName } from '@precedent/contracts';
import { documentOf } from './document.js';
import type { Edit } from './edits.js';
import { digestOf, wordsIn } from './gist.js';
import { defines, isSettingName, type Links } from './links.js';
import { exportsUnderAnyName, indexBy, isMember, Names, type PieceInFile } from './names.js';
import { ancestorsOf, linesOf, type Piece } from './piece.js';
import type { NumberedLine } from './plain.js';

/** For each edit. Past this many, a reader has no room for them. */
const MAX_PIECES = 200;
/** Outside the change, all that an edit names counts, and then only the nearest of what that names in turn. */
const MAX_INDIRECT = 16;
const MAX_STEPS_OUTSIDE = 3;
/** In `this.prices.of(item)` the edit names a method, whose class is this far away, by way of a constructor. */
const STEPS_TO_A_CLASS = 2;
/** In text with no grammar, a word that so many blocks declare is a keyword or a type. */
const MAX_NAMESAKES = 8;

/** The repository at head. */
export interface Codebase {
  importedBy(path: string): Promise<readonly ImportedName[]>;
  /** Undefined for a file that is not to be read. */
  linesOf(path: string): Promise<readonly string[] | undefined>;
}

/** A definition that an edit uses, or is used by. */
export interface Related {
  readonly path: string;
  readonly lines: readonly NumberedLine[];
  readonly digest: string;
  /** One where the edit names it, two where such a definition does, and so on. */
  readonly steps: number;
  /** Whether the change edits it too. */
  readonly isEdited: boolean;
}

interface ChangedNames {
  readonly names: Names;
  readonly lines: readonly NumberedLine[];
  readonly edits: readonly Edit[];
}

/** Follows the names in an edit to their definitions: in its file, in the change's other files, and through imports. */
export class RelatedCode {
  private readonly changed: ReadonlyMap<string, Names>;
  private readonly edited: ReadonlySet<Piece>;
  private readonly declaring: ReadonlyMap<string, readonly Names[]>;
  private readonly texts = new Map<Names, ReadonlyMap<number, string>>();
  private readonly opened = new Map<string, Promise<Names | undefined>>();
  private readonly imports = new Map<Names, Promise<readonly ImportedName[]>>();
  private readonly described = new Map<Piece, Omit<Related, 'steps'>>();

  constructor(
    files: readonly ChangedNames[],
    private readonly links: Links,
    private readonly codebase: Codebase | undefined,
  ) {
    this.changed = new Map(files.map(({ names }) => [names.path, names]));
    this.edited = new Set(files.flatMap(({ edits }) => edits.flatMap((edit) => edit.new)));
    this.declaring = indexBy(this.changed.values(), (file) => (file.isProse ? [] : file.declaring.keys()));
    for (const { names, lines } of files)
      this.texts.set(names, new Map(lines.map(({ line, text }) => [line, text])));
  }

  /** Nearest first. */
  async usedBy(home: Names, edit: Edit): Promise<Related[]> {
    if (home.isProse) return [];
    const own = [...edit.old, ...edit.new];
    const members = own.flatMap((piece) => membersNamedBy({ file: home, piece }));
    const seen = new Map([[home, new Set(own)]]);
    const found: Related[] = [];
    let ring = own.map((piece) => ({ file: home, piece }));
    let room = MAX_INDIRECT;

    for (let steps = 1; ring.length > 0 && found.length < MAX_PIECES; steps++) {
      const mayLeave = steps <= MAX_STEPS_OUTSIDE && room > 0;
      const named = steps <= STEPS_TO_A_CLASS ? members : [];
      const imported = await this.importedBy(ring, named, mayLeave);
      const next = [...ring.flatMap((user) => this.inChange(user)), ...imported];
      ring = [];
      for (const { file, piece } of next) {
        const known = seen.get(file) ?? new Set();
        if (known.has(piece) || found.length === MAX_PIECES || (piece.role === 'import' && file !== home))
          continue;
        const isNamed =
          steps === 1 || (isMember(piece) && piece.declares.some((name) => named.includes(name)));
        if (!this.changed.has(file.path) && !isNamed && (!mayLeave || room-- <= 0)) continue;
        seen.set(file, known.add(piece));
        ring.push({ file, piece });
        found.push({ ...this.describe({ file, piece }), steps: isNamed ? 1 : steps });
      }
    }
    return found;
  }

  /** What an edit acts on, and what sets the fields that it names. They matter less than what it names, and are not followed. */
  around(home: Names, edit: Edit, affected: readonly PieceInFile[]): Related[] {
    const setters = edit.new
      .flatMap((piece) => membersNamedBy({ file: home, piece }))
      .flatMap((name) => home.settingField.get(name) ?? []);
    return [...affected, ...setters.map((piece) => ({ file: home, piece }))]
      .filter(({ piece }) => !edit.new.includes(piece))
      .slice(0, MAX_PIECES)
      .map((one) => ({ ...this.describe(one), steps: 2 }));
  }

  /** What a piece names in its own file, and what its words alone show that it takes from the change's other files. */
  private inChange({ file, piece }: PieceInFile): PieceInFile[] {
    // The words of an import's path name nothing in the file.
    if (piece.role === 'import') return [];
    const parent = piece.parent && file.order.has(piece) ? [piece.parent] : [];
    const constructors = [piece, ...parent]
      .flatMap((container) => file.ambient.get(container) ?? [])
      .filter(({ declares }) => declares.length > 0);
    const named = piece.names.flatMap((name) => {
      const asMember = file.meansMember(piece, name);
      const meant = file.meantBy(name, asMember, piece);
      if (!file.document.isParsed && meant.length > MAX_NAMESAKES) return [];
      return [
        ...[...meant, ...file.settersOf(name, piece)].map((one) => ({ file, piece: one })),
        ...this.sourcesOf(file, name).flatMap((other) =>
          definitionsIn(other, name, asMember).map((one) => ({ file: other, piece: one })),
        ),
      ];
    });
    return [...named, ...[...parent, ...constructors].map((one) => ({ file, piece: one }))];
  }

  /**
   * With no grammar there are no imports to go by, so a name that the file lacks may be any changed file's. One that it
   * seems to declare may only be used at the margin, as in a Vue script, so a parsed definition still counts.
   */
  private sourcesOf(file: Names, name: string): readonly Names[] {
    if (!this.changed.has(file.path)) return [];
    if (file.family) return this.links.sourcesOf(file).get(name) ?? [];
    const others = (this.declaring.get(name) ?? []).filter(
      (other) =>
        !file.declaring.has(name) || isSettingName(name) || (other.document.isParsed && defines(other, name)),
    );
    return others.length > MAX_NAMESAKES ? [] : others;
  }

  /** The definitions that these pieces import, with the members that they or the edit name in those files. */
  private async importedBy(
    users: readonly PieceInFile[],
    members: readonly string[],
    mayLeave: boolean,
  ): Promise<PieceInFile[]> {
    const found = users.map(async (user) => {
      const { role, names } = user.piece;
      const taken = (role === 'import' ? [] : await this.importsOf(user.file)).filter(
        ({ name, path }) =>
          (mayLeave || this.changed.has(path)) && wordsIn(name).every((word) => names.includes(word)),
      );
      const named = [...members, ...membersNamedBy(user)];
      const pieces = taken.map(async ({ path, symbols }) => {
        const file = await this.open(path);
        if (!file) return [];
        const own = named.flatMap((name) => file.declaring.get(name) ?? []).filter(isMember);
        return [...exportedAs(file, symbols), ...own].map((piece) => ({ file, piece }));
      });
      return (await Promise.all(pieces)).flat();
    });
    return (await Promise.all(found)).flat();
  }

  private importsOf(file: Names): Promise<readonly ImportedName[]> {
    const known = this.imports.get(file) ?? (file.family ? this.codebase?.importedBy(file.path) : undefined);
    if (known) this.imports.set(file, known);
    return known ?? Promise.resolve([]);
  }

  private open(path: string): Promise<Names | undefined> {
    const known = this.opened.get(path) ?? Promise.resolve(this.changed.get(path) ?? this.read(path));
    this.opened.set(path, known);
    return known;
  }

  private async read(path: string): Promise<Names | undefined> {
    const lines = await this.codebase?.linesOf(path);
    if (!lines) return undefined;
    const file = new Names(path, await documentOf(path, lines));
    this.texts.set(file, new Map(lines.map((text, at) => [at + 1, text])));
    return file;
  }

  private describe({ file, piece }: PieceInFile): Omit<Related, 'steps'> {
    const known = this.described.get(piece);
    if (known?.path === file.path) return known;
    const own = [...linesOf([piece])].sort((a, b) => a - b);
    const [first = piece.line, last = piece.line] = [own[0], own.at(-1)];
    // A class is its header alone. A function keeps its blank lines.
    const body = file.members.has(piece)
      ? own
      : Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const headers = ancestorsOf(piece).map(({ line, starts }) => line + (starts[0] ?? 0));
    const described = {
      path: file.path,
      lines: [...headers, ...body].map((line) => ({ line, text: this.texts.get(file)?.get(line) ?? '' })),
      digest: digestOf([piece.digest, piece.parent?.digest ?? '']),
      isEdited: this.edited.has(piece),
    };
    this.described.set(piece, described);
    return described;
  }
}

function membersNamedBy({ file, piece }: PieceInFile): string[] {
  return piece.names.filter((name) => file.meansMember(piece, name));
}

function definitionsIn(file: Names, name: string, asMember: boolean): readonly Piece[] {
  const meant = file.meantBy(name, asMember).filter(({ role }) => role !== 'import');
  if (meant.length > 0) return file.document.isParsed ? meant : meant.slice(0, MAX_NAMESAKES);
  return exportedAs(file, []);
}

/** A default export or a `module.exports` may declare nothing, and a file of data is meant whole. */
function exportedAs(file: Names, symbols: readonly string[]): readonly Piece[] {
  const declared = symbols.flatMap((symbol) => file.meantBy(wordsIn(symbol).at(-1) ?? '', false));
  if (declared.length > 0) return declared;
  if (!file.family) return file.document.pieces;
  const exporting = file.document.pieces.filter(exportsUnderAnyName);
  const naming = exporting.filter(({ names }) => symbols.some((symbol) => names.includes(symbol)));
  return naming.length > 0 ? naming : exporting;
}

import { dependenciesIn } from './dependencies.js';
import type { Edit } from './edits.js';
import { digestOf } from './gist.js';
import type { Links } from './links.js';
import { sees, type Names, type PieceInFile } from './names.js';
import type { Piece } from './piece.js';

/**
 * What the edits of one change depend on, and what depends on them. It goes by names and not by types, so it takes in
 * more than it must: by the piece in an edit's file and the next, and by the whole file beyond those.
 */
export class Surroundings {
  private readonly digests = new Map<string, string>();

  constructor(private readonly links: Links) {}

  /** The same for two edits whose surroundings are equivalent. */
  digestFor(home: Names, edit: Edit): string {
    const pieces = [...edit.old, ...edit.new];
    const users = this.affectedBy(home, edit);
    const abroad = users.flatMap(({ file, piece }) => (file === home ? [] : piece.digest));

    // With no grammar, anything may govern the edit: a section's heading, a `cd`, the `kind` of a manifest.
    const needed = home.document.isOpaque && !home.isProse ? undefined : dependenciesIn(home, pieces);
    if (!needed) {
      const places = edit.new.map((piece) => String(home.order.get(piece)));
      return digestOf([this.withAllItReaches(home), ...places, ...abroad.sort()]);
    }
    for (const { file, piece } of users) if (file === home) needed.pieces.add(piece);
    const borrowed = this.borrowedBy(home, needed.names, (other, name, isMember) =>
      this.definitionIn(other, name, isMember),
    );
    return digestOf([describe(home, needed.pieces, new Set(edit.new)), ...borrowed, ...abroad.sort()]);
  }

  /** The direct users of what an edit declares, in all files of the change, and what else it acts on in its own. */
  affectedBy(home: Names, edit: Edit): PieceInFile[] {
    const pieces = [...edit.old, ...edit.new];
    // Whatever uses a new import has it among its own dependencies.
    const isNewImport = edit.old.length === 0 && pieces.every(({ role }) => role === 'import');
    const declared = isNewImport ? [] : [...new Set(pieces.flatMap(({ declares }) => declares))];
    const users = declared.flatMap((name) => {
      const isExported = pieces.some(({ role, declares }) => role !== 'import' && declares.includes(name));
      return [home, ...(isExported ? this.links.usersOf(home, name) : [])].flatMap((file) =>
        usersOf(name, pieces, file).map((piece) => ({ file, piece })),
      );
    });
    return [...besides(home, edit).map((piece) => ({ file: home, piece })), ...users];
  }

  private definitionIn(file: Names, name: string, isMember: boolean): string | undefined {
    const meant = file.meantBy(name, isMember);
    if (file.family && meant.length === 0) return file.renames ? this.withAllItReaches(file) : undefined;
    return this.once(['definition', file.path, name, String(isMember)], () => {
      const needed = file.family ? dependenciesIn(file, meant) : undefined;
      if (!needed) return this.withAllItReaches(file);
      return digestOf([
        describe(file, needed.pieces),
        ...this.borrowedBy(file, needed.names, (other) => this.withAllItReaches(other)),
      ]);
    });
  }

  private borrowedBy(
    file: Names,
    names: ReadonlyMap<string, boolean>,
    digestIn: (other: Names, name: string, isMember: boolean) => string | undefined,
  ): string[] {
    const sources = this.links.sourcesOf(file);
    const digests = new Set<string | undefined>();
    for (const [name, isMember] of names) {
      for (const other of sources.get(name) ?? []) digests.add(digestIn(other, name, isMember));
    }
    return [...digests].filter((digest) => digest !== undefined).sort();
  }

  private withAllItReaches(file: Names): string {
    const whole = (one: Names): string =>
      this.once(['whole', one.path], () => describe(one, one.document.pieces));
    return this.once(['reach', file.path], () => digestOf([...this.links.reachOf(file)].map(whole).sort()));
  }

  private once(key: readonly string[], work: () => string): string {
    const joined = key.join('\0');
    const digest = this.digests.get(joined) ?? work();
    this.digests.set(joined, digest);
    return digest;
  }
}

/** In the file's order, which matters for all but imports. The edit's own pieces only mark their place. */
function describe(file: Names, pieces: Iterable<Piece>, own?: ReadonlySet<Piece>): string {
  const { imports = [], code = [] } = Object.groupBy(pieces, ({ role }) =>
    role === 'import' ? 'imports' : 'code',
  );
  const show = (piece: Piece): string =>
    `${own?.has(piece) ? 'here' : piece.digest} ${piece.parent?.digest ?? ''}${piece.isRelative ? file.folder : ''}`;
  code.sort((one, other) => (file.order.get(one) ?? 0) - (file.order.get(other) ?? 0));
  return digestOf([...imports.map(show).sort(), ...code.map(show)]);
}

/** The direct users, in one file, of a name that the edited pieces declare, and its overloads. */
function usersOf(name: string, edited: readonly Piece[], file: Names): Piece[] {
  const own = edited.filter(({ declares }) => declares.includes(name));
  const isOverload = ({ parent, declares }: Piece): boolean =>
    parent !== undefined && declares.includes(name) && own.some((piece) => piece.parent === parent);
  return (file.using.get(name) ?? [])
    .filter((user) => own.some((piece) => sees(user, piece)))
    .filter(
      (user) => !own.every(({ isMethod }) => isMethod) || file.meansMember(user, name) || isOverload(user),
    );
}

/** What an edited comment stands over, the routes beside a new one, and the members of a class whose header is edited. */
function besides(file: Names, edit: Edit): Piece[] {
  return edit.new.flatMap((piece) => {
    if (piece.isOrdered && !edit.old.some(({ title }) => title === piece.title))
      return file.members.get(piece.parent)?.filter(({ isOrdered }) => isOrdered) ?? [];
    if (piece.role === 'comment') return file.document.pieces[(file.order.get(piece) ?? 0) + 1] ?? [];
    return edit.old.length > 0 ? (file.members.get(piece) ?? []) : [];
  });
}

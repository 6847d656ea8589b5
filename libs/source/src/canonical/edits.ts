import type { DiffLine } from '@precedent/contracts';
import { diffArrays } from 'diff';
import type { Unit } from '../units/split.js';
import { digestOf } from './gist.js';
import { ancestorsOf, linesOf, nameOf, type Document, type Piece } from './piece.js';

/** Past this many, the rest of a file is taken as rewritten. */
const MAX_DIFFERENCES = 1000;

export interface Sides<T> {
  readonly old: T;
  readonly new: T;
}

/** Pieces that a change replaces with others. Unlike a hunk, it is the same however either side is laid out. */
export interface Edit extends Sides<readonly Piece[]> {
  readonly fingerprint: string;
  readonly lines: Sides<ReadonlySet<number>>;
  /** Stands for a unit whose two sides are equivalent. Its fingerprint is of the exact text. */
  readonly isLayoutOnly?: boolean;
}

/** Units and edits that overlap, and so are read or reused together. */
export interface Cluster<E extends Edit = Edit> {
  readonly units: readonly Unit[];
  readonly edits: readonly E[];
}

export function clustersOf(documents: Sides<Document>, units: readonly Unit[]): Cluster[] {
  if (!documents.old.isParsed || !documents.new.isParsed) return clustersOfText(documents, units);
  const edits = editsBetween(documents);
  const editsAt = {
    old: byLine(edits, (edit) => edit.lines.old),
    new: byLine(edits, (edit) => edit.lines.new),
  };
  const touched = units.map((unit) => {
    const changed = unit.lines.filter(({ kind }) => kind !== 'context');
    return {
      unit,
      edits: new Set(changed.flatMap((row) => [...on('old', row, editsAt), ...on('new', row, editsAt)])),
    };
  });

  // Where two things swap places, the two diffs may disagree on which of them moved.
  const claimed = new Set(touched.flatMap((one) => [...one.edits]));
  if (claimed.size < edits.length) return [{ units, edits }];
  const { real = [], layout = [] } = Object.groupBy(touched, (one) =>
    one.edits.size > 0 ? 'real' : 'layout',
  );
  const relaid =
    layout.length > 0
      ? clustersOfText(
          documents,
          layout.map(({ unit }) => unit),
          true,
        )
      : [];
  return [...joined(real, edits), ...relaid];
}

function editsBetween(documents: Sides<Document>): Edit[] {
  const [before, after] = [documents.old.pieces, documents.new.pieces];
  const runs = diffArrays(before.map(identityOf), after.map(identityOf), { maxEditLength: MAX_DIFFERENCES });
  if (!runs) return paired(before, after);

  const edits: Edit[] = [];
  const [from, to] = [
    { old: 0, new: 0 },
    { old: 0, new: 0 },
  ];
  const close = (): void => {
    for (const edit of paired(before.slice(from.old, to.old), after.slice(from.new, to.new)))
      edits.push(edit);
  };
  for (const { added, removed, count } of runs) {
    if (!added && !removed) close();
    if (!added) to.old += count;
    if (!removed) to.new += count;
    if (!added && !removed) Object.assign(from, to);
  }
  close();
  return edits;
}

/** Pairs pieces by name. What is removed and has no namesake may have been replaced by any of the others. */
function paired(removed: readonly Piece[], added: readonly Piece[]): Edit[] {
  const namesakes = Map.groupBy(removed, nameOf);
  const pairs = added.map((piece) => ({
    piece,
    was: nameOf(piece) ? namesakes.get(nameOf(piece))?.shift() : undefined,
  }));
  const taken = new Set(pairs.map(({ was }) => was));
  const gone = removed.filter((piece) => !taken.has(piece));
  const fresh = pairs.flatMap(({ piece, was }) => (was ? [] : piece));
  return [
    ...pairs.flatMap(({ piece, was }) => (was ? editOf([was], [piece]) : [])),
    ...(gone.length > 0 ? [editOf(gone, fresh)] : fresh.map((piece) => editOf([], [piece]))),
  ];
}

/** With no tree to go by, a unit is one edit: the blocks that its lines lie in, and which of the lines changed. */
function clustersOfText(documents: Sides<Document>, units: readonly Unit[], isLayoutOnly = false): Cluster[] {
  const index = ({ pieces }: Document): Map<number, Piece[]> => byLine(pieces, (piece) => linesOf([piece]));
  const piecesAt = { old: index(documents.old), new: index(documents.new) };
  return units.map((unit) => {
    const side = (name: 'old' | 'new'): Piece[] => [
      ...new Set(unit.lines.flatMap((row) => on(name, row, piecesAt))),
    ];
    const [before, after] = [side('old'), side('new')];
    const offset = String(unit.startLine - ((unit.side === 'new' ? after : before)[0]?.line ?? 0));
    const { fingerprint } = editOf(before, after);
    const edit: Edit = {
      old: before,
      new: after,
      isLayoutOnly,
      fingerprint: digestOf([fingerprint, offset, ...unit.lines.map(({ kind, text }) => `${kind} ${text}`)]),
      lines: {
        old: new Set(unit.lines.flatMap((row) => (row.kind === 'added' ? [] : row.oldLine))),
        new: new Set(unit.lines.flatMap((row) => (row.kind === 'removed' ? [] : row.newLine))),
      },
    };
    return { units: [unit], edits: [edit] };
  });
}

function editOf(before: readonly Piece[], after: readonly Piece[]): Edit {
  return {
    old: before,
    new: after,
    fingerprint: digestOf([...before.map(identityOf), '→', ...after.map(identityOf)]),
    lines: { old: linesOf(before), new: linesOf(after) },
  };
}

/** A member that moves to another class has changed, and so has a name that is imported from elsewhere. */
function identityOf(piece: Piece): string {
  const around = ancestorsOf(piece).map((outer) => (outer.role === 'import' ? outer.digest : nameOf(outer)));
  return [piece.digest, ...around].join(' ');
}

function joined(
  touched: readonly { unit: Unit; edits: ReadonlySet<Edit> }[],
  all: readonly Edit[],
): Cluster[] {
  const unitsOf = new Map(all.map((edit): [Edit, (typeof touched)[number][]] => [edit, []]));
  for (const one of touched) for (const edit of one.edits) unitsOf.get(edit)?.push(one);
  const seen = new Set<Unit>();
  return touched.flatMap((first) => {
    if (seen.has(first.unit)) return [];
    const [members, edits] = [new Set([first]), new Set<Edit>()];
    for (const member of members) {
      seen.add(member.unit);
      for (const edit of member.edits.difference(edits)) {
        edits.add(edit);
        for (const other of unitsOf.get(edit) ?? []) members.add(other);
      }
    }
    return { units: [...members].map(({ unit }) => unit), edits: [...edits] };
  });
}

function byLine<T>(items: readonly T[], linesIn: (item: T) => Iterable<number>): Map<number, T[]> {
  const index = new Map<number, T[]>();
  for (const item of items) {
    for (const line of linesIn(item)) if (!index.get(line)?.push(item)) index.set(line, [item]);
  }
  return index;
}

function on<T>(side: 'old' | 'new', row: DiffLine, index: Sides<Map<number, T[]>>): T[] {
  if (side === 'old') return row.kind === 'added' ? [] : (index.old.get(row.oldLine) ?? []);
  return row.kind === 'removed' ? [] : (index.new.get(row.newLine) ?? []);
}

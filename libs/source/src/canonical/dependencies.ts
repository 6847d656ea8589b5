import type { Names } from './names.js';
import { ancestorsOf, nameOf, type Piece } from './piece.js';

/** Past this many, following them for each edit would cost the square of a file's size. */
const MAX_PIECES = 200;

export interface Dependencies {
  readonly pieces: Set<Piece>;
  /** Every name that was followed, and whether it may mean a member. */
  readonly names: ReadonlyMap<string, boolean>;
}

/** All in a file at head that these pieces, of either side, rest on. Undefined when that is too much to list. */
export function dependenciesIn(file: Names, start: readonly Piece[]): Dependencies | undefined {
  const pieces = new Set<Piece>();
  const names = new Map<string, boolean>();
  const [followed, glanced] = [new Set(start), new Set<Piece>()];
  const follow = (more: readonly Piece[] = []): void => {
    for (const piece of more) followed.add(piece);
  };
  const enter = (container: Piece | undefined): void => {
    // A statement such as `main()` names everything, so it counts but is not followed. A constructor is.
    for (const piece of file.ambient.get(container) ?? [])
      (piece.declares.length > 0 ? followed : pieces).add(piece);
  };
  // Methods that set a field name most of their class between them, so only the constants that they use are followed.
  const glance = (setter: Piece): void => {
    if (glanced.has(setter)) return;
    glanced.add(setter);
    pieces.add(setter);
    const named = setter.names.flatMap((name) => file.declaring.get(name) ?? []);
    follow(named.filter(({ role }) => role === 'variable' || role === 'import'));
  };

  enter(undefined);
  for (const piece of followed) {
    if (followed.size + pieces.size > 2 * (MAX_PIECES + start.length)) return undefined;
    const isAtHead = file.order.has(piece);
    if (isAtHead) pieces.add(piece);
    if (piece.parent) follow(isAtHead ? [piece.parent] : file.byName.get(nameOf(piece.parent)));
    if (file.members.has(piece)) enter(piece);
    // In a suite of tests, a name that was followed already may mean something else.
    const isInSuite = ancestorsOf(piece).some(({ role }) => role === 'standalone');
    for (const name of piece.names) {
      // The words of an import's path name nothing in the file.
      const isPath = piece.role === 'import' && file.members.has(piece) && !piece.declares.includes(name);
      const isMember = file.meansMember(piece, name);
      const isKnown = names.get(name) === true || names.get(name) === isMember;
      if (isPath || (isKnown && !isInSuite)) continue;
      if (!isKnown) names.set(name, isMember);
      follow(file.meantBy(name, isMember, piece));
      follow(file.settersOf(name, piece));
      if (isMember) file.settingField.get(name)?.forEach(glance);
    }
  }
  return { pieces, names };
}

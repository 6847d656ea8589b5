import type { Card } from './card.js';
import { isWithin } from './folders.js';
import { foldColumn, type Folds, type Group } from './folding.js';
import { countRisks, type Graph, type GraphFile, isAtRisk, RISKS } from './graph.js';
import { type Link, restingLinks } from './links.js';

export const CARD = { width: 148, height: 36 };
const ROW = CARD.height + 7;
const LANE = CARD.width + 8;
const COLUMN_GAP = 40;
const CAPTION = 34;
/** A column of this many rows fits a laptop's window at a size that can be read. */
const ROWS = 12;
/** Anything further shares this column while the picture is folded, so that it stays narrow enough to read. */
const LAST_FOLDED_COLUMN = 3;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Column {
  index: number;
  x: number;
  width: number;
  title: string;
  /** Where the files that were added by expanding begin. */
  addedAt?: number;
}

export interface Layout {
  cards: Card[];
  cardOf: ReadonlyMap<string, Card>;
  columns: Column[];
  links: Link[];
  bounds: Box;
}

/** Columns by distance from the change: what it imports to its left, and what depends on it to its right. */
export function layOut(graph: Graph, folds: Folds, pinned: ReadonlySet<string>): Layout {
  const last = folds.fold === 'auto' ? LAST_FOLDED_COLUMN : Infinity;
  const byColumn = [...Map.groupBy(graph.files.values(), ({ column }) => Math.min(column, last))]
    .sort(([one], [other]) => one - other)
    .map(([index, files]) => {
      const cardsOf = (held: GraphFile[], rows: number): Card[] =>
        foldColumn(held, rows, folds, pinned).map((group) => toCard(group, index, held));
      const traced = files.filter(({ relation }) => relation !== 'added');
      const added = files.filter(({ relation }) => relation === 'added');
      return {
        index,
        title: titleOf(index, traced),
        traced: cardsOf(traced, ROWS),
        added: cardsOf(added, ROWS / 2),
      };
    });
  const cards = byColumn.flatMap(({ traced, added }) => [...traced, ...added]);
  const cardOf = new Map(cards.flatMap((card) => card.files.map(({ path }) => [path, card] as const)));
  const links = restingLinks(graph, cardOf);

  // A long column wraps into lanes, which keeps a large picture about as wide as a window is.
  const rows = Math.max(2 * ROWS, Math.ceil(Math.sqrt(cards.length * 2.2)));
  const linksOf = Map.groupBy(links, ({ outer }) => outer);
  const columns: Column[] = [];
  let x = 0;
  for (const { index, title, traced, added } of byColumn) {
    const lanes = Math.ceil(Math.max(traced.length, added.length) / rows);
    columns.push({ index, title, x, width: lanes * LANE - (LANE - CARD.width) });
    x += lanes * LANE - (LANE - CARD.width) + COLUMN_GAP;
  }
  // From the change outwards, so that each card can be put near those that it leads to.
  for (const column of columns.toSorted((one, other) => Math.abs(one.index) - Math.abs(other.index))) {
    const { traced = [], added = [] } = byColumn.find(({ index }) => index === column.index) ?? {};
    const heightOf = ({ length }: Card[]): number =>
      Math.ceil(length / Math.max(1, Math.ceil(length / rows))) * ROW;
    const top = -(heightOf(traced) + (added.length > 0 ? CAPTION + heightOf(added) : 0)) / 2;
    stack(order(traced, linksOf), column.x, top, heightOf(traced) / ROW);
    if (added.length === 0) continue;
    column.addedAt = top + heightOf(traced) + CAPTION;
    stack(order(added, linksOf), column.x, column.addedAt, heightOf(added) / ROW);
  }
  return { cards, cardOf, columns, links, bounds: boundsOf(cards) };
}

export function boundsOf(cards: readonly Card[]): Box {
  if (cards.length === 0) return { x: 0, y: 0, ...CARD };
  const [xs, ys] = [cards.map(({ x }) => x), cards.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) + CARD.width - x, height: Math.max(...ys) + CARD.height - y };
}

export function cardAt({ cards }: Layout, x: number, y: number): Card | undefined {
  return cards.find(
    (card) => x >= card.x && x <= card.x + CARD.width && y >= card.y && y <= card.y + CARD.height,
  );
}

/** The file that a card stands for, unless it is a folder. */
export function fileOf({ files }: Card): GraphFile | undefined {
  return files.length === 1 ? files[0] : undefined;
}

/** The deepest folder above a file that is drawn folded in its column. */
export function foldAround({ cards, cardOf }: Layout, path: string): string | undefined {
  return cards
    .filter(
      (card) => !fileOf(card) && card.column === cardOf.get(path)?.column && isWithin(path, card.folder),
    )
    .map(({ folder }) => folder)
    .sort()
    .at(-1);
}

function toCard(group: Group, column: number, all: readonly GraphFile[]): Card {
  const { folder, files } = group;
  const counts = countRisks(files);
  return {
    ...group,
    column,
    x: 0,
    y: 0,
    counts,
    risk: RISKS.find((risk) => counts[risk] > 0) ?? 'unrated',
    isFlagged: files.some(({ flags }) => flags > 0),
    isRemainder: files.length > 1 && all.filter(({ path }) => isWithin(path, folder)).length > files.length,
  };
}

function titleOf(index: number, traced: readonly GraphFile[]): string {
  if (traced.length === 0) return '';
  if (index <= 0) return `${index === 0 ? 'Changed' : 'It imports'} · ${traced.length}`;
  const steps = traced.some(({ column }) => column > index) ? `${index}+` : index;
  return `${index === 1 ? 'Depend on it' : `${steps} imports away`} · ${traced.length}`;
}

/** Red above amber above green. Within a colour, in the order of what they are linked to, so that few links cross. */
function order(cards: readonly Card[], linksOf: ReadonlyMap<Card, Link[]>): Card[] {
  return cards
    .map((card) => {
      const anchors = (linksOf.get(card) ?? []).filter(({ inner }) => inner.column !== card.column);
      const pull = anchors.reduce((sum, { inner }) => sum + inner.y, 0) / Math.max(1, anchors.length);
      const rank = fileOf(card)?.risk === 'red' ? 0 : isAtRisk(card) ? 1 : 2;
      return { card, rank, pull, path: card.files[0]?.path ?? '' };
    })
    .sort((one, other) => one.rank - other.rank || one.pull - other.pull || (one.path < other.path ? -1 : 1))
    .map(({ card }) => card);
}

function stack(cards: readonly Card[], x: number, y: number, rows: number): void {
  cards.forEach((card, at) => {
    card.x = x + Math.floor(at / rows) * LANE;
    card.y = y + (at % rows) * ROW;
  });
}

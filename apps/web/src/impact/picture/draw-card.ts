import { folderOf, nameOf } from '../model/folders.js';
import { RISKS } from '../model/graph.js';
import { CARD, fileOf } from '../model/layout.js';
import type { Card } from '../model/card.js';
import type { Palette } from './palette.js';
import { SHAPES } from './shapes.js';

type Pen = CanvasRenderingContext2D;

const INSET = 25;

const outlines = new Map(Object.entries(SHAPES).map(([name, outline]) => [name, new Path2D(outline)]));
/** Measuring text is most of the cost of a card, so it is done once. */
const labels = new WeakMap<Card, { name: string; folder: string }>();

export function drawCard(pen: Pen, card: Card, palette: Palette, box = roundBox): void {
  const { x, y, risk } = card;
  const file = fileOf(card);
  const isChanged = card.files[0]?.relation === 'changed';
  // A folder takes the colour of its worst file in its marks only, or one red file would turn forty red.
  const fill = file ? palette.tint[risk] : palette.card;
  const edge = file?.risk === 'red' ? palette.ink.red : isChanged ? palette.muted : palette.border;
  pen.lineWidth = 1;
  if (!file) box(pen, x + 3, y + 3, fill, edge);
  if (card.files[0]?.relation === 'added') pen.setLineDash([3, 2]);
  box(pen, x, y, fill, edge);
  pen.setLineDash([]);

  const { name, folder } = labels.get(card) ?? measure(pen, card, palette);
  pen.font = `600 12px ${palette.font}`;
  pen.fillStyle = palette.text;
  pen.fillText(name, x + (file ? INSET : 9), y + (file && folder === '' ? 22 : 15.5));
  pen.font = `10.5px ${palette.font}`;
  if (card.isFlagged) mark(pen, 'flag', x + CARD.width - 17, y + 5, 11, palette.flag);
  if (file) {
    pen.fillStyle = palette.muted;
    pen.fillText(folder, x + INSET, y + 29);
    mark(pen, risk, x + 7, y + 12, 12, palette.ink[risk]);
    return;
  }
  let at = x + 9;
  for (const each of RISKS.filter((name) => card.counts[name] > 0)) {
    mark(pen, each, at, y + 21, 9, palette.ink[each]);
    pen.fillStyle = palette.muted;
    pen.fillText(String(card.counts[each]), at + 12, y + 29);
    at += widthOfCount(card.counts[each]);
  }
  pen.textAlign = 'right';
  pen.fillText(folder, x + CARD.width - 6, y + 29);
  pen.textAlign = 'left';
}

function widthOfCount(count: number): number {
  return count === 0 ? 0 : 19 + 6.5 * String(count).length;
}

/** Thousands of distant cards have only a few looks, so each look is drawn once and stamped on whole pixels. */
export function distantStamp(pen: Pen): typeof drawSquareCard {
  const { a: scale, e: left, f: top } = pen.getTransform();
  const stamps = new Map<string, OffscreenCanvas>();
  return (_, card, palette) => {
    const look = `${card.risk} ${String(card.isFlagged)}`;
    const stamp = stamps.get(look) ?? drawDistant(card, scale, palette);
    stamps.set(look, stamp);
    const [x, y] = [Math.round(card.x * scale + left), Math.round(card.y * scale + top)];
    pen.drawImage(stamp, (x - left) / scale, (y - top) / scale, stamp.width / scale, stamp.height / scale);
  };
}

function drawDistant({ risk, isFlagged }: Card, scale: number, palette: Palette): OffscreenCanvas {
  const stamp = new OffscreenCanvas(
    Math.ceil(CARD.width * scale),
    Math.max(1, Math.floor(CARD.height * scale)),
  );
  const pen = stamp.getContext('2d', { alpha: false });
  if (!pen) return stamp;
  pen.fillStyle = risk === 'red' ? palette.ink.red : risk === 'amber' ? palette.tint.amber : palette.band;
  pen.fillRect(0, 0, stamp.width, stamp.height);
  pen.scale(scale, scale);
  mark(pen, risk, 6, 2, 30, risk === 'red' ? palette.card : palette.ink[risk]);
  if (isFlagged) mark(pen, 'flag', CARD.width - 36, 2, 30, risk === 'red' ? palette.card : palette.flag);
  return stamp;
}

/** For a view of hundreds of labelled cards, where rounding their corners would be much of the work. */
export function drawSquareCard(pen: Pen, card: Card, palette: Palette): void {
  drawCard(pen, card, palette, squareBox);
}

function squareBox(pen: Pen, x: number, y: number, fill: string, edge: string): void {
  pen.fillStyle = fill;
  pen.strokeStyle = edge;
  pen.fillRect(x, y, CARD.width, CARD.height);
  pen.strokeRect(x, y, CARD.width, CARD.height);
}

function roundBox(pen: Pen, x: number, y: number, fill: string, edge: string): void {
  pen.beginPath();
  pen.roundRect(x, y, CARD.width, CARD.height, 5);
  pen.fillStyle = fill;
  pen.strokeStyle = edge;
  pen.fill();
  pen.stroke();
}

function mark(
  pen: Pen | OffscreenCanvasRenderingContext2D,
  shape: keyof typeof SHAPES,
  x: number,
  y: number,
  size: number,
  colour: string,
): void {
  const outline = outlines.get(shape);
  if (!outline) return;
  pen.save();
  pen.transform(size / 12, 0, 0, size / 12, x, y);
  pen.fillStyle = colour;
  pen.fill(outline);
  pen.restore();
}

function measure(pen: Pen, card: Card, { font }: Palette): { name: string; folder: string } {
  const path = fileOf(card)?.path;
  const room = CARD.width - (path === undefined ? 9 : INSET) - 5;
  const counts =
    path === undefined ? RISKS.reduce((sum, risk) => sum + widthOfCount(card.counts[risk]), 0) : 0;
  const folderName =
    card.folder === '' ? 'Other files' : `${nameOf(card.folder)}/${card.isRemainder ? ' (rest)' : ''}`;
  pen.font = `600 12px ${font}`;
  const name = shorten(
    pen,
    path === undefined ? folderName : nameOf(path),
    room - (card.isFlagged ? 14 : 0),
    0.6,
  );
  pen.font = `10.5px ${font}`;
  const folder = room - counts < 24 ? '' : shorten(pen, folderOf(path ?? card.folder), room - counts, 0);
  labels.set(card, { name, folder });
  return { name, folder };
}

/** Cuts `at` that share of the way along, since the end of a path says the most. */
function shorten(pen: Pen, whole: string, room: number, at: number): string {
  // A path may hold characters that reorder or hide its text.
  const text = whole.replace(/[\p{Cc}\p{Cf}]/gu, '\ufffd');
  let shown = text;
  for (let kept = Math.min(text.length, 40) - 1; kept > 0 && pen.measureText(shown).width > room; kept--) {
    const head = Math.floor(kept * at);
    shown = `${text.slice(0, head)}…${text.slice(head - kept)}`;
  }
  return shown;
}

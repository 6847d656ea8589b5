import { CARD, type Layout } from '../model/layout.js';
import type { Card } from '../model/card.js';
import { HEADER, type Size, type Viewport } from '../model/viewport.js';
import { distantStamp, drawCard, drawSquareCard } from './draw-card.js';
import type { Palette } from './palette.js';
import type { Scene } from './scene.js';

type Pen = CanvasRenderingContext2D;

/** More links than this hide the cards and say nothing. They are then drawn for one card at a time. */
const MOST_LINKS = 200;
/** More matches than this stand out well enough by not fading. */
const MOST_OUTLINES = 50;
const CROWD = 150;
/** Below this zoom a card is only its shape and colour. Hundreds of labels too small to read are slow to draw. */
const LABELS_FROM = { sparse: 0.35, crowded: 0.6 };

export function draw(pen: Pen, scene: Scene, view: Viewport, size: Size, palette: Palette): void {
  const { layout, path, focus, selected, found, lit } = scene;
  const density = pen.canvas.width / size.width;
  const onScreen = (): void => {
    pen.setTransform(density, 0, 0, density, 0, 0);
  };
  onScreen();
  pen.fillStyle = palette.ground;
  pen.fillRect(0, 0, size.width + 1, size.height + 1);
  const changed = layout.columns.find(({ index }) => index === 0);
  pen.fillStyle = palette.band;
  if (changed)
    pen.fillRect((changed.x - 12) * view.zoom + view.x, 0, (changed.width + 24) * view.zoom, size.height);

  pen.transform(view.zoom, 0, 0, view.zoom, view.x, view.y);
  const hairline = 1 / Math.min(1, view.zoom);
  const stroke = (pairs: readonly (readonly [Card, Card])[], colour: string, width: number): void => {
    pen.strokeStyle = colour;
    pen.lineWidth = width * hairline;
    // One path of many curves is far slower to rasterise than the same curves apart.
    for (const [one, other] of pairs) curve(pen, one, other);
  };
  if (layout.links.length <= MOST_LINKS) {
    pen.globalAlpha = lit ? 0.15 : 0.8;
    const pairs = (hot: boolean): [Card, Card][] =>
      layout.links.filter(({ isHot }) => isHot === hot).map(({ inner, outer }) => [inner, outer]);
    stroke(pairs(false), palette.link, 1);
    stroke(pairs(true), palette.ink.amber, 1.1);
  }
  if (focus) {
    pen.globalAlpha = 0.45;
    const others = focus.neighbours.slice(0, MOST_LINKS);
    stroke(
      others.map((other) => [focus.card, other]),
      palette.muted,
      1,
    );
  }

  const [left, top] = [-view.x / view.zoom - CARD.width, -view.y / view.zoom - CARD.height];
  const [right, bottom] = [(size.width - view.x) / view.zoom, (size.height - view.y) / view.zoom];
  const isCrowded = layout.cards.length > CROWD;
  const isDistant = view.zoom < (isCrowded ? LABELS_FROM.crowded : LABELS_FROM.sparse);
  const paint = isDistant ? distantStamp(pen) : isCrowded ? drawSquareCard : drawCard;
  pen.imageSmoothingEnabled = false;
  for (const card of layout.cards) {
    if (card.x < left - 4 || card.x > right || card.y < top - 4 || card.y > bottom) continue;
    const isFaded = lit?.has(card) === false;
    pen.globalAlpha = 1;
    if (isFaded && !isDistant) {
      // Or the links behind it would run through its label.
      pen.fillStyle = card.column === 0 ? palette.band : palette.ground;
      pen.fillRect(card.x, card.y, CARD.width, CARD.height);
    }
    if (isFaded) pen.globalAlpha = 0.45;
    paint(pen, card, palette);
  }

  pen.globalAlpha = 1;
  stroke(
    path.flatMap((card, at) => path.slice(at + 1, at + 2).map((next) => [card, next] as const)),
    palette.text,
    2,
  );
  for (const card of new Set([
    ...(found.length <= MOST_OUTLINES ? found : []),
    ...path,
    ...(focus ? [focus.card] : []),
  ])) {
    paint(pen, card, palette);
    pen.beginPath();
    pen.roundRect(card.x, card.y, CARD.width, CARD.height, 5);
    pen.strokeStyle = palette.text;
    pen.lineWidth = (card === selected ? 2.25 : 1.1) * hairline;
    pen.stroke();
  }
  pen.font = `10.5px ${palette.font}`;
  pen.fillStyle = palette.muted;
  for (const { x, addedAt } of layout.columns)
    if (addedAt !== undefined) pen.fillText('Added by expanding', x, addedAt - 8);

  onScreen();
  drawTitles(pen, layout, view, size, palette);
}

function curve(pen: Pen, one: Card, other: Card): void {
  if (one === other) return;
  const [first, second] = one.x <= other.x ? [one, other] : [other, one];
  const [x, y, toY] = [first.x + CARD.width, first.y + CARD.height / 2, second.y + CARD.height / 2];
  pen.beginPath();
  pen.moveTo(x, y);
  if (first.x === second.x) pen.bezierCurveTo(x + 26, y, x + 26, toY, x, toY);
  else pen.bezierCurveTo((x + second.x) / 2, y, (x + second.x) / 2, toY, second.x, toY);
  pen.stroke();
}

/** They stay at the top, at one size, and over whatever part of their column is in view. */
function drawTitles(pen: Pen, { columns }: Layout, view: Viewport, size: Size, palette: Palette): void {
  pen.fillStyle = palette.card;
  pen.fillRect(0, 0, size.width, HEADER);
  pen.fillStyle = palette.border;
  pen.fillRect(0, HEADER - 1, size.width, 1);
  pen.font = `600 11px ${palette.font}`;
  const taken: [number, number][] = [];
  for (const { index, title, x, width } of columns.toSorted(
    (one, other) => Math.abs(one.index) - Math.abs(other.index),
  )) {
    const [from, to] = [
      Math.max(0, x * view.zoom + view.x),
      Math.min(size.width, (x + width) * view.zoom + view.x),
    ];
    const length = pen.measureText(title).width;
    const start = Math.max(4, Math.min(size.width - length - 4, (from + to - length) / 2));
    if (to <= from || taken.some(([one, other]) => start < other + 8 && start + length > one - 8)) continue;
    taken.push([start, start + length]);
    pen.fillStyle = index === 0 ? palette.text : palette.muted;
    pen.fillText(title, start, 19);
  }
}

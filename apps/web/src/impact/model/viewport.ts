import type { Box } from './layout.js';

/** A point of the picture is drawn at `point * zoom + (x, y)`. */
export interface Viewport {
  x: number;
  y: number;
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

export const ZOOM = { least: 0.05, most: 2.5, legible: 0.75 };
/** The columns' titles take this much of the top. */
export const HEADER = 30;
const MARGIN = 20;

/** Centres the box, as large as it fits and at most a little over life size. */
export function fit(box: Box, { width, height }: Size): Viewport {
  const room = Math.min((width - 2 * MARGIN) / box.width, (height - HEADER - 2 * MARGIN) / box.height);
  return centre(box, { width, height }, Math.max(ZOOM.least, Math.min(1.15, room)));
}

/** Moves only if it must, to show `card` at a size that can be read, and its whole `path` where that fits. */
export function reveal(card: Box, path: Box, size: Size, now: Viewport): Viewport {
  const [left, top] = [card.x * now.zoom + now.x, card.y * now.zoom + now.y];
  const isInside =
    left >= 0 &&
    top >= HEADER &&
    left + card.width * now.zoom <= size.width &&
    top + card.height * now.zoom <= size.height;
  if (isInside && now.zoom >= 0.6) return now;
  const whole = fit(path, size);
  return whole.zoom >= ZOOM.legible
    ? centre(path, size, Math.min(1, whole.zoom))
    : centre(card, size, Math.max(ZOOM.legible, now.zoom));
}

/** A link is opened in windows of any size, so it names the point in the middle and not the corner. */
export function toShared({ x, y, zoom }: Viewport, { width, height }: Size): Viewport {
  return { x: (width / 2 - x) / zoom, y: (height / 2 - y) / zoom, zoom };
}

export function fromShared({ x, y, zoom }: Viewport, { width, height }: Size): Viewport {
  return { x: width / 2 - x * zoom, y: height / 2 - y * zoom, zoom };
}

function centre(box: Box, { width, height }: Size, zoom: number): Viewport {
  return {
    x: width / 2 - (box.x + box.width / 2) * zoom,
    y: (height + HEADER) / 2 - (box.y + box.height / 2) * zoom,
    zoom,
  };
}

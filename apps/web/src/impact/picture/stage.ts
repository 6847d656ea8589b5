import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import { boundsOf, cardAt } from '../model/layout.js';
import type { Card } from '../model/card.js';
import { fit, fromShared, reveal, type Size, toShared, type Viewport, ZOOM } from '../model/viewport.js';
import { draw } from './draw.js';
import { type Palette, paletteOf } from './palette.js';
import type { Scene } from './scene.js';

/** Owns the canvas and the viewport, outside React: a drag draws a frame and renders no component. */
export class Stage {
  private view: Viewport = { x: 0, y: 0, zoom: 1 };
  private size: Size;
  private palette: Palette;
  private frame = 0;
  private readonly zoom = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([ZOOM.least, ZOOM.most])
    .clickDistance(4);
  private readonly resizing = new ResizeObserver(() => {
    this.resize();
  });
  private readonly theming = new MutationObserver(() => {
    this.palette = paletteOf(this.canvas);
    this.redraw();
  });

  /** `shared` is where somebody has moved to. While it is undefined, the picture keeps itself fitted. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private scene: Scene,
    private shared: Viewport | undefined,
    private readonly onMoved: (shared: Viewport | undefined) => void,
  ) {
    this.size = canvas.getBoundingClientRect();
    this.palette = paletteOf(canvas);
    this.zoom
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        this.view = { x: transform.x, y: transform.y, zoom: transform.k };
        if (sourceEvent) this.shared = toShared(this.view, this.size);
        this.redraw();
      })
      .on('end', ({ sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        if (sourceEvent) onMoved(this.shared);
      });
    select(canvas).call(this.zoom).on('dblclick.zoom', null);
    this.resizing.observe(canvas);
    this.theming.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    this.resize();
  }

  show(scene: Scene): void {
    const isNew = scene.layout !== this.scene.layout;
    this.scene = scene;
    if (isNew && !this.shared) this.place();
    this.redraw();
  }

  lookAt(shared: Viewport | undefined): void {
    if (shared === this.shared) return;
    this.shared = shared;
    this.place();
  }

  reveal(card: Card, around: readonly Card[]): void {
    const view = reveal(boundsOf([card]), boundsOf([card, ...around]), this.size, this.view);
    if (view !== this.view) this.moveTo(toShared(view, this.size));
  }

  frameAll(cards: readonly Card[]): void {
    const view = fit(boundsOf(cards), this.size);
    // A picture that can be read whole is left whole.
    const whole = fit(this.scene.layout.bounds, this.size);
    if (whole.zoom >= ZOOM.legible) this.onMoved(undefined);
    else this.moveTo(toShared(view, this.size));
  }

  zoomBy(factor: number): void {
    const now = toShared(this.view, this.size);
    this.moveTo({ ...now, zoom: Math.min(ZOOM.most, Math.max(ZOOM.least, now.zoom * factor)) });
  }

  panBy(x: number, y: number): void {
    this.moveTo(toShared({ ...this.view, x: this.view.x - x, y: this.view.y - y }, this.size));
  }

  cardAt({ offsetX, offsetY }: MouseEvent): Card | undefined {
    const { x, y, zoom: scale } = this.view;
    return cardAt(this.scene.layout, (offsetX - x) / scale, (offsetY - y) / scale);
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    this.resizing.disconnect();
    this.theming.disconnect();
    select(this.canvas).on('.zoom', null);
  }

  private moveTo(shared: Viewport): void {
    this.lookAt(shared);
    this.onMoved(shared);
  }

  private place(): void {
    const {
      x,
      y,
      zoom: scale,
    } = this.shared ? fromShared(this.shared, this.size) : fit(this.scene.layout.bounds, this.size);
    this.zoom.transform(select(this.canvas), zoomIdentity.translate(x, y).scale(scale));
  }

  private resize(): void {
    this.size = this.canvas.getBoundingClientRect();
    this.canvas.width = Math.round(this.size.width * devicePixelRatio);
    this.canvas.height = Math.round(this.size.height * devicePixelRatio);
    this.place();
    // Sizing a canvas clears it, which would show for a frame.
    this.paint();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  }

  private paint(): void {
    const pen = this.canvas.getContext('2d', { alpha: false });
    if (pen && this.size.width > 0) draw(pen, this.scene, this.view, this.size, this.palette);
  }
}

import type { Risk } from '../model/graph.js';

export interface Palette {
  font: string;
  ground: string;
  card: string;
  band: string;
  border: string;
  link: string;
  text: string;
  muted: string;
  flag: string;
  ink: Record<Risk, string>;
  tint: Record<Risk, string>;
}

/** A canvas cannot use CSS variables, so the theme's are read out. */
export function paletteOf(element: HTMLElement): Palette {
  const style = getComputedStyle(element);
  const token = (name: string): string => style.getPropertyValue(`--${name}`);
  const [card, muted] = [token('bg-raised'), token('text-muted')];
  return {
    font: style.fontFamily,
    ground: token('bg-subtle'),
    card,
    band: token('bg-active'),
    border: token('border-strong'),
    link: token('border-strong'),
    text: token('text'),
    muted,
    flag: token('memory'),
    ink: { red: token('red'), amber: token('graph-amber'), green: token('green'), unrated: muted },
    tint: { red: token('red-bg'), amber: token('amber-bg'), green: card, unrated: card },
  };
}

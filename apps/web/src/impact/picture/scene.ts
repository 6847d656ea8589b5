import type { Graph } from '../model/graph.js';
import type { Layout } from '../model/layout.js';
import type { Card } from '../model/card.js';
import { neighboursOf } from '../model/links.js';

export interface Scene {
  layout: Layout;
  /** From the change to the selected file. */
  path: readonly Card[];
  selected?: Card;
  /** The card that is pointed at or else selected, with all that it imports and that imports it. */
  focus?: { card: Card; neighbours: readonly Card[] };
  found: readonly Card[];
  /** When given, the other cards fade. */
  lit?: ReadonlySet<Card>;
}

interface Attention {
  path: readonly string[];
  selected: string | undefined;
  matches: ReadonlySet<string> | undefined;
  pointed: Card | undefined;
}

/** What stands out. Pointing fades nothing, or the picture would flicker under a moving hand. */
export function sceneOf(graph: Graph, layout: Layout, attention: Attention): Scene {
  const cardsOf = (paths: Iterable<string>): Card[] =>
    [...paths].flatMap((file) => layout.cardOf.get(file) ?? []);
  const path = cardsOf(attention.path);
  const selected = layout.cardOf.get(attention.selected ?? '');
  const card = attention.pointed ?? selected;
  const focus = card && { card, neighbours: neighboursOf(graph, layout.cardOf, card) };
  const around = selected ? [selected, ...path, ...neighboursOf(graph, layout.cardOf, selected)] : undefined;
  const found = cardsOf(attention.matches ?? []);
  const lit = attention.matches ? [...found, ...path] : around;
  return { layout, path, selected, focus, found, lit: lit && new Set(lit) };
}

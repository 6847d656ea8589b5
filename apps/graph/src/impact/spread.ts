import { usesOf, type ModuleFacts, type Part } from '../imports/facts.js';
import type { ImportGraph } from '../imports/import-graph.js';
import { headOf, isWithin, MAX_SEGMENTS, overlaps, qualify } from '../imports/names.js';
import { append, type Link } from '../imports/resolving/layout.js';
import { isExported, isPassed, ON_LOAD, type Touched } from './changed-symbols.js';

/** Why a file is affected: through this link it has `name`, as the other file calls it, and calls it `local`. */
interface Cause {
  readonly link: Link;
  readonly name: string;
  readonly local: string;
}

export interface Affected {
  readonly inner: Set<string>;
  readonly outer: Set<string>;
  /** The nearest to the change first. A file with none may still re-export a changed name. */
  readonly causes: Cause[];
  /** The changed file that first reached it. */
  readonly origin: string;
}

const MAX_CAUSES = 8;
/** Up to this many statements are searched sooner than indexed, and an index of every file would fill the memory. */
const FEW_PARTS = 50;

/**
 * Follows changed names, not files, downstream: from a name to the statements that mention it, and from what
 * those declare to the files that import that. A barrel hands on only the names that reach it.
 */
export function spread(graph: ImportGraph, changes: ReadonlyMap<string, Touched>): Map<string, Affected> {
  const affected = new Map<string, Affected>();
  /** By file, the names that its importers have not been checked for yet. Each name is queued once, so a cycle ends. */
  const untold = new Map<string, string[]>();
  const stateOf = (path: string, origin: string): Affected => {
    const state = affected.get(path) ?? { inner: new Set(), outer: new Set(), causes: [], origin };
    affected.set(path, state);
    return state;
  };
  const offer = (path: string, { outer }: Affected, name: string): void => {
    if (!outer.has(name)) append(untold, path, name);
    outer.add(name);
  };
  const alter = (path: string, state: Affected, first: string): void => {
    const facts = graph.module(path);
    const names = [first];
    for (const name of names) {
      if (!facts || state.inner.has(name)) continue;
      state.inner.add(name);
      for (const part of partsUsing(facts, name)) {
        if (part.names.length === 0) offer(path, state, ON_LOAD);
        for (const declared of part.names) {
          if (isExported(facts, declared)) offer(path, state, declared);
          if (declared !== '') names.push(declared);
        }
      }
    }
  };

  for (const [path, { inner, outer, isCode }] of changes) {
    const state = stateOf(path, path);
    for (const name of isCode ? [...outer, ON_LOAD] : outer) offer(path, state, name);
    for (const name of inner) alter(path, state, name);
  }
  // A Map's iterator also visits what is added on the way, which makes it a queue.
  for (const [path, names] of untold) {
    untold.delete(path);
    const origin = affected.get(path)?.origin ?? path;
    // A barrel has many names and many importers, each of which takes one.
    const byHead = names.includes('') ? undefined : Map.groupBy(names, headOf);
    for (const [importer, links] of graph.importersOf(path)) {
      for (const link of links) {
        const isNamed = byHead && link.symbol !== '' && link.role !== 'loads';
        for (const name of isNamed ? (byHead.get(headOf(link.symbol)) ?? []) : names) {
          const local = through(link, name);
          if (local === undefined) continue;
          const state = stateOf(importer, origin);
          if (state.causes.length < MAX_CAUSES && isFelt(graph.module(importer), link, local))
            state.causes.push({ link, name: link.symbol === '' ? name : link.symbol, local });
          if (isPassed(link.role)) offer(importer, state, local);
          if (link.role === 'binds' || link.role === 'both') alter(importer, state, local);
        }
      }
    }
  }
  return affected;
}

/** What the importing file calls `name`, if the link brings it in. */
function through({ symbol, local, role }: Link, name: string): string | undefined {
  if (role === 'loads' || name === ON_LOAD)
    return role === 'loads' && (name === ON_LOAD || name === '') ? '' : undefined;
  if (isWithin(symbol, name)) return local;
  if (!isWithin(name, symbol) || (name === 'default' && symbol === '' && local === '')) return undefined;
  const inner = qualify(local, symbol === '' ? name : name.slice(symbol.length + 1));
  return inner.includes('.') ? inner.split('.', MAX_SEGMENTS).join('.') : inner;
}

/** To import a name is to depend on it. To import a whole module is not, until the name is used. */
function isFelt(facts: ModuleFacts | undefined, link: Link, local: string): boolean {
  if (link.role === 'loads' || link.role === 'passes' || (link.symbol !== '' && local === link.local))
    return true;
  return facts !== undefined && partsUsing(facts, local).length > 0;
}

const USERS = new WeakMap<ModuleFacts, Map<string, { use: string; part: Part }[]>>();

function partsUsing(facts: ModuleFacts, name: string): Part[] {
  if (name === '') return facts.parts;
  if (facts.parts.length <= FEW_PARTS) return facts.parts.filter((part) => mentions(part, name));
  let users = USERS.get(facts);
  if (!users) {
    USERS.set(facts, (users = new Map<string, { use: string; part: Part }[]>()));
    for (const part of facts.parts) for (const use of usesOf(part)) append(users, headOf(use), { use, part });
  }
  return (users.get(headOf(name)) ?? []).filter(({ use }) => overlaps(use, name)).map(({ part }) => part);
}

/** Looks only where the name's head stands, since a class can mention hundreds of names and is asked for each that changed. */
function mentions({ uses }: Part, name: string): boolean {
  const head = headOf(name);
  for (let at = uses.indexOf(head); at >= 0;) {
    const end = uses.indexOf(' ', at);
    const use = uses.slice(uses.lastIndexOf(' ', at) + 1, end < 0 ? undefined : end);
    if (use !== '' && overlaps(use, name)) return true;
    at = end < 0 ? -1 : uses.indexOf(head, end + 1);
  }
  return false;
}

import type { ImportedName } from '@precedent/contracts';
import { usesOf } from './facts.js';
import type { ImportGraph } from './import-graph.js';
import { isWithin, MAX_SEGMENTS, qualify } from './names.js';
import type { Link } from './resolving/layout.js';

interface Definition extends Omit<ImportedName, 'name'> {
  /** The members that the name goes on to, such as `total` of `cart.total`. */
  readonly members: string;
}

/** Every name that a file's code takes from another file, with the file that defines it. */
export function importedNames(graph: ImportGraph, path: string): ImportedName[] {
  const uses = new Set(graph.module(path)?.parts.flatMap(usesOf));
  const links = graph.linksOf(path).filter(({ role }) => role !== 'passes');
  const found = [...uses].flatMap((use) =>
    through(graph, links, use, new Set()).map(({ members, ...definition }) => {
      const name = members && use.endsWith(`.${members}`) ? use.slice(0, -members.length - 1) : use;
      // An `import()` has no name of its own, so the code goes by the names that it takes.
      return { ...definition, name: name.startsWith('<') ? (definition.symbols.at(-1) ?? name) : name };
    }),
  );
  return [...new Map(found.map((one) => [`${one.name}\0${one.path}`, one])).values()];
}

function through(graph: ImportGraph, links: readonly Link[], name: string, seen: Set<string>): Definition[] {
  return links
    .filter(({ to, local }) => isWithin(name, local) && graph.layout.files.has(to))
    .flatMap(({ to, local, symbol }) => definitionsIn(graph, to, qualify(symbol, after(local, name)), seen));
}

function definitionsIn(graph: ImportGraph, path: string, name: string, seen: Set<string>): Definition[] {
  // Files may export each other again, in a circle.
  if (seen.has(`${path}\0${name}`) || name.split('.').length > MAX_SEGMENTS) return [];
  seen.add(`${path}\0${name}`);
  const parts = graph.module(path)?.parts;
  const whole = { path, symbols: [], members: name };
  if (!parts) return [whole];
  for (const { names } of parts) {
    const own = names.find((declared) => declared !== '' && isWithin(name, declared));
    if (own !== undefined) return [{ path, symbols: names, members: after(own, name) }];
  }
  const passed = graph.linksOf(path).filter(({ role }) => role === 'passes' || role === 'both');
  const further = through(graph, passed, name, seen);
  // `module.exports = price` is a part with the empty name.
  return further.length === 0 && parts.some(({ names }) => names.includes('')) ? [whole] : further;
}

function after(outer: string, name: string): string {
  return outer === '' ? name : name.slice(outer.length + 1);
}

import type { FileEntry } from '@precedent/contracts';
import type { ModuleFacts, Role } from '../imports/facts.js';
import type { ImportGraph } from '../imports/import-graph.js';
import { append } from '../imports/resolving/layout.js';

/** What a change does to one of its files. */
export interface Touched {
  /** Names that mean something else inside the file than they did. */
  readonly inner: readonly string[];
  /** Names that mean something else to its importers, whether or not the file itself uses them. */
  readonly outer: readonly string[];
  /** False when only comments or layout differ. */
  readonly isCode: boolean;
}

const EVERYTHING: Touched = { inner: [], outer: [''], isCode: true };

/** Compares a file's two versions statement by statement, so that moved code and new comments touch nothing. */
export function touchedBy(
  graph: ImportGraph,
  entry: FileEntry,
  renames: ReadonlyMap<string, string>,
): Touched {
  const oldPath = entry.change === 'renamed' ? (entry.oldPath ?? entry.path) : entry.path;
  const [before, after] = [graph.layout.former.get(oldPath), graph.module(entry.path)];
  if (before?.is !== 'module' || !after) {
    const own = after ?? (before?.is === 'module' ? before : undefined);
    return own ? { inner: [], outer: offeredBy(graph, entry.path, own), isCode: true } : EVERYTHING;
  }

  const declared = differing(digestsOf(before), digestsOf(after));
  const bindingsOf = (path: string, facts: ModuleFacts, roles: readonly Role[]): Map<string, string[]> => {
    const meanings = new Map<string, string[]>();
    for (const { to, symbol, local, role } of graph.resolve(path, facts)) {
      if (roles.includes(role)) append(meanings, local, `${renames.get(to) ?? to} ${symbol}`);
    }
    const resolved = new Set(meanings.keys());
    for (const { from, name, as, role } of facts.imports) {
      if (roles.includes(role) && !resolved.has(as)) append(meanings, as, `${from} ${name}`);
    }
    return meanings;
  };
  const rebound = (...roles: Role[]): string[] =>
    differing(bindingsOf(oldPath, before, roles), bindingsOf(entry.path, after, roles)).filter(Boolean);

  const visible = (name: string): boolean => [before, after].some((facts) => isExported(facts, name));
  // Code that runs on loading can alter anything that the file offers.
  const runsDifferently = declared.includes(ON_LOAD);
  const names = runsDifferently
    ? [before, after].flatMap(({ parts }) => parts.flatMap((part) => part.names))
    : declared;
  const stillPassed = new Set(passedByStars(graph, entry.path, after));
  const lost = passedByStars(graph, oldPath, before).filter((name) => !stillPassed.has(name));
  return {
    inner: [...names, ...rebound('binds', 'both')].filter(Boolean),
    outer: [...new Set([...names.filter(visible), ...rebound('passes', 'both'), ...lost])],
    isCode: before.digest !== after.digest,
  };
}

export function isExported({ exports }: ModuleFacts, name: string): boolean {
  return exports?.includes(name) ?? true;
}

/** Every name that can be imported from a file. */
export function offeredBy(
  graph: ImportGraph,
  path: string,
  facts: ModuleFacts,
  seen = new Set<string>(),
): string[] {
  const declared = facts.exports ?? facts.parts.flatMap(({ names }) => names);
  const passed = facts.imports.flatMap(({ as, role }) => (as !== '' && isPassed(role) ? as : []));
  return [...new Set([...declared, ...passed, ...passedByStars(graph, path, facts, seen)])];
}

function passedByStars(
  graph: ImportGraph,
  path: string,
  facts: ModuleFacts,
  seen = new Set<string>(),
): string[] {
  seen.add(path);
  if (!facts.imports.some(({ as, role }) => as === '' && isPassed(role))) return [];
  return graph.resolve(path, facts).flatMap(({ to, local, role }) => {
    const target = graph.module(to) ?? graph.layout.former.get(to);
    if (local !== '' || !isPassed(role) || seen.has(to) || target?.is !== 'module') return [];
    return offeredBy(graph, to, target, seen).filter((name) => name !== 'default');
  });
}

export function isPassed(role: Role): boolean {
  return role === 'passes' || role === 'both';
}

/** The name of what a file does when it is loaded. */
export const ON_LOAD = '<load>';

function digestsOf({ parts }: ModuleFacts): Map<string, string[]> {
  const digests = new Map<string, string[]>();
  for (const { names, digest, scope = '' } of parts) {
    for (const name of names.length > 0 ? names : [ON_LOAD]) append(digests, name, scope + digest);
  }
  return digests;
}

function differing(one: ReadonlyMap<string, string[]>, other: ReadonlyMap<string, string[]>): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter(
    (key) => one.get(key)?.join() !== other.get(key)?.join(),
  );
}

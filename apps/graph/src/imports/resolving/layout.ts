import { posix } from 'node:path';
import type { Facts, Manifest, ModuleFacts, Role } from '../facts.js';
import { prefixesOf } from '../names.js';

/** A resolved import: what `to` calls `symbol`, the importing file calls `local`. */
export interface Link {
  readonly to: string;
  readonly symbol: string;
  readonly local: string;
  readonly role: Role;
  /** Absent where the language needs no import, as within a Go package. */
  readonly line?: number | undefined;
}

export type Resolver = (path: string, facts: ModuleFacts) => Link[];

/** Every file by its path, with its facts if it is of a kind that is read. */
export type Files = ReadonlyMap<string, Facts | undefined>;

/**
 * A commit as imports see it. `former` holds the changed files as they were, so that an import of something that
 * the change removed still resolves, to what is now missing.
 */
export class Layout {
  constructor(
    readonly files: Files,
    readonly former: Files,
    /** The paths that were looked for. Whether any other exists has decided no import. */
    readonly sought = new Set<string>(),
  ) {}

  first(candidates: readonly string[]): string | undefined {
    for (const path of candidates) {
      this.sought.add(path);
      if (this.files.has(path)) return path;
    }
    return candidates.find((path) => this.former.has(path));
  }

  manifest(path: string): Manifest | undefined {
    const facts = this.files.get(path);
    return facts?.is === 'manifest' ? facts : undefined;
  }

  manifestsNamed(name: RegExp): { path: string; dir: string; manifest: Manifest }[] {
    const found = [];
    for (const [path, manifest] of this.files) {
      if (manifest?.is === 'manifest' && name.test(posix.basename(path)))
        found.push({ path, dir: dirOf(path), manifest });
    }
    return found;
  }
}

export function modulesIn(files: Files, extension: RegExp): [string, ModuleFacts][] {
  const found: [string, ModuleFacts][] = [];
  for (const [path, facts] of files)
    if (facts?.is === 'module' && extension.test(path)) found.push([path, facts]);
  return found;
}

/** The root is the empty string. */
export function dirOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function join(...parts: readonly string[]): string {
  return posix.join('.', ...parts).replace(/^\.\/?$|\/$/, '');
}

/** A folder and those around it, the nearest first. */
export function upFrom(dir: string): string[] {
  return prefixesOf(dir, '/');
}

/** Of several packages with one name, as in a repository of examples, the one meant is the closest. */
export function nearest<T extends { dir: string }>(
  candidates: readonly T[] | undefined,
  dir: string,
): T | undefined {
  if (!candidates || candidates.length < 2) return candidates?.[0];
  const around = upFrom(dir);
  const stepsTo = (other: T): number => around.findIndex((each) => upFrom(other.dir).includes(each));
  return candidates.toSorted((a, b) => stepsTo(a) - stepsTo(b) || a.dir.length - b.dir.length)[0];
}

export function memoised<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, { value: T }>();
  return (key) => {
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: compute(key) }));
    return entry.value;
  };
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

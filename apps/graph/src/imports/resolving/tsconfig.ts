import type { Aliases } from '../facts.js';
import { dirOf, join, memoised, upFrom, type Layout } from './layout.js';

/** Folders are from the repository's root. */
export interface CompilerOptions {
  readonly paths?: Aliases;
  /** The folder of the file that sets `paths`. */
  readonly pathsBase: string;
  readonly baseUrl?: string;
}

type PackageOf = (specifier: string, dir: string) => { dir: string; subpath: string } | undefined;

/** The options in force in a folder: those of the nearest configuration that says how to resolve. */
export function compilerOptions(layout: Layout, packageOf: PackageOf): (dir: string) => CompilerOptions {
  const configs = Map.groupBy(layout.manifestsNamed(/^[tj]sconfig.*\.json$/), ({ dir }) => dir);

  const load = (path: string, seen: Set<string>): Partial<CompilerOptions> => {
    const manifest = layout.manifest(path);
    if (!manifest || seen.has(path)) return {};
    seen.add(path);
    const dir = dirOf(path);
    const inherited = (manifest.extends ?? []).map((specifier) => {
      const member = specifier.startsWith('.') ? { dir, subpath: specifier } : packageOf(specifier, dir);
      const base = member && join(member.dir, member.subpath);
      const parent =
        base === undefined ? undefined : layout.first([base, `${base}.json`, join(base, 'tsconfig.json')]);
      return parent === undefined ? {} : load(parent, seen);
    });
    return {
      ...inherited.reduce((all, each) => ({ ...all, ...each }), {}),
      ...(manifest.paths && { paths: manifest.paths, pathsBase: dir }),
      ...(manifest.baseUrl !== undefined && { baseUrl: join(dir, manifest.baseUrl) }),
    };
  };

  // A tsconfig.json often only refers to others beside it, such as tsconfig.app.json.
  const ownOptions = memoised((dir) =>
    (configs.get(dir) ?? [])
      .toSorted((a, b) => a.path.length - b.path.length)
      .map(({ path }) => load(path, new Set()))
      .find(({ paths, baseUrl }) => paths !== undefined || baseUrl !== undefined),
  );
  return memoised((dir) => ({ pathsBase: '', ...upFrom(dir).map(ownOptions).find(Boolean) }));
}

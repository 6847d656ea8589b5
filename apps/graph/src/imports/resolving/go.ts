import { usesOf, type ModuleFacts } from '../facts.js';
import { headOf, prefixesOf, qualify } from '../names.js';
import { PACKAGE_NAME } from '../reading/go.js';
import {
  append,
  dirOf,
  join,
  memoised,
  modulesIn,
  nearest,
  type Layout,
  type Link,
  type Resolver,
} from './layout.js';

interface Package {
  readonly name: string;
  readonly files: string[];
  /** The files that declare each name. A type is declared by its methods too. */
  readonly declarers: Map<string, string[]>;
}

const isTest = (path: string): boolean => path.endsWith('_test.go');

/** Go imports packages. A file is linked to those files of a package that declare what it names. */
export function goResolver(layout: Layout): Resolver {
  const modules = Map.groupBy(layout.manifestsNamed(/^go\.mod$/), ({ manifest }) => manifest.name);
  const packages = packagesIn(layout);

  const importedIn = memoised((dir) =>
    memoised((from): Package | undefined => {
      const name = prefixesOf(from, '/').find((prefix) => modules.has(prefix));
      const module = name === undefined ? undefined : nearest(modules.get(name), dir);
      const found = module && packages.get(join(module.dir, from.slice(name?.length)));
      return found?.find((each) => each.name !== 'main' && !each.files.every(isTest));
    }),
  );

  return (path, facts) => {
    const uses = [...new Set(facts.parts.flatMap(usesOf))];
    const own = packages.get(dirOf(path))?.find(({ name }) => name === nameOf(facts));
    const within = [...new Set(uses.map(headOf))].flatMap((symbol) =>
      (own?.declarers.get(symbol) ?? [])
        .filter((to) => isTest(path) || !isTest(to))
        .map((to): Link => ({ to, symbol, local: symbol, role: 'binds' })),
    );
    const imported = facts.imports.flatMap(({ from, as, role, line }) => {
      const target = importedIn(dirOf(path))(from);
      if (!target) return [];
      const alias = as === PACKAGE_NAME ? target.name : as;
      const prefix = alias === '' ? '' : `${alias}.`;
      const symbols = role === 'loads' ? [] : uses.filter((use) => use.startsWith(prefix));
      const named = symbols.flatMap((use) => {
        const symbol = use.slice(prefix.length);
        const declarers = (target.declarers.get(symbol) ?? []).filter((to) => !isTest(to));
        return declarers.map((to): Link => ({ to, symbol, local: qualify(alias, symbol), role, line }));
      });
      if (named.length > 0) return named;
      return target.files
        .filter((to) => !isTest(to))
        .map((to): Link => ({ to, symbol: '', local: alias, role, line }));
    });
    return [...imported, ...within];
  };
}

function nameOf({ parts }: ModuleFacts): string {
  return parts[0]?.scope ?? '';
}

/** By folder, which may also hold an external test package, or a generator's `main`. */
function packagesIn({ files, former }: Layout): Map<string, Package[]> {
  const packages = new Map<string, Package[]>();
  const add = (path: string, facts: ModuleFacts, isFormer: boolean): void => {
    const name = nameOf(facts);
    const known = packages.get(dirOf(path))?.find((each) => each.name === name);
    const found: Package = known ?? { name, files: [], declarers: new Map() };
    if (!known) append(packages, dirOf(path), found);
    if (!isFormer || found.files.every((file) => !files.has(file))) found.files.push(path);
    for (const symbol of new Set(facts.parts.flatMap(({ names }) => names))) {
      const declarers = found.declarers.get(symbol) ?? [];
      const hasMoved = isFormer && !files.has(path) && declarers.length > 0;
      if (!hasMoved && !declarers.includes(path)) append(found.declarers, symbol, path);
    }
  };
  for (const [path, facts] of modulesIn(files, /\.go$/)) add(path, facts, false);
  for (const [path, facts] of modulesIn(former, /\.go$/)) add(path, facts, true);
  return packages;
}

import type { Aliases } from '../facts.js';
import { dirOf, join, memoised, nearest, upFrom, type Layout, type Link, type Resolver } from './layout.js';
import { compilerOptions } from './tsconfig.js';

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.json'];
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  js: ['ts', 'tsx', 'd.ts'],
  jsx: ['tsx'],
  mjs: ['mts', 'd.mts'],
  cjs: ['cts', 'd.cts'],
};
const BUILD_FOLDER = /^(\.\/)?(dist|build|lib|out|esm|cjs)\/((esm?|cjs|types|src)\/)?/;
/** A package there is a stand-in for the real one of its name. */
const FIXTURE = /(^|\/)_*(fixtures?|mocks?|testdata)_*(\/|$)/;

export function javascriptResolver(layout: Layout): Resolver {
  const packages = Map.groupBy(
    layout.manifestsNamed(/^package\.json$/).filter(({ dir }) => !FIXTURE.test(dir)),
    ({ manifest }) => manifest.name,
  );
  const packageOf = (specifier: string, dir: string): { dir: string; subpath: string } | undefined => {
    const [, name, rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const found = name === undefined ? undefined : nearest(packages.get(name), dir);
    return found && { dir: found.dir, subpath: `.${rest}` };
  };
  const optionsAt = compilerOptions(layout, packageOf);

  const fileAt = memoised((path): string | undefined => {
    // Most imports name a file, and need none of the candidates of a folder.
    const file = layout.first(asFile(path));
    if (file !== undefined && layout.files.has(file)) return file;
    const entries = layout.manifest(join(path, 'package.json'))?.entries ?? [];
    return layout.first([...asFile(path), ...inPackage(path, entries), ...asFile(join(path, 'index'))]);
  });

  const byName = (specifier: string, dir: string): string | undefined => {
    const { paths, pathsBase, baseUrl } = optionsAt(dir);
    const aliased = matching(paths, specifier).map((target) => join(baseUrl ?? pathsBase, target));
    const configured = [...aliased, ...(baseUrl === undefined ? [] : [join(baseUrl, specifier)])];
    const found = configured.map(fileAt).find((path) => path !== undefined);
    if (found !== undefined) return found;

    if (specifier.startsWith('#')) {
      const own = upFrom(dir).find((each) => layout.manifest(join(each, 'package.json'))) ?? '';
      return layout.first(
        inPackage(own, matching(layout.manifest(join(own, 'package.json'))?.paths, specifier)),
      );
    }
    const member = packageOf(specifier, dir);
    if (!member) return undefined;
    const { exports, entries = [] } = layout.manifest(join(member.dir, 'package.json')) ?? {};
    const plain =
      member.subpath === '.'
        ? [...entries, 'index', 'src/index']
        : [member.subpath, join('src', member.subpath)];
    return layout.first(inPackage(member.dir, exports ? matching(exports, member.subpath) : plain));
  };

  const resolverIn = memoised((dir) =>
    memoised((written): string | undefined => {
      const specifier = written.replace(/\?.*$/, '');
      if (!/^\.\.?(\/|$)/.test(specifier)) return byName(specifier, dir);
      const path = join(dir, specifier);
      const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
      return (isFolder ? fileAt(join(path, 'index')) : undefined) ?? fileAt(path);
    }),
  );

  return (path, { imports }) => {
    const resolve = resolverIn(dirOf(path));
    return imports.flatMap(({ from, name, as, role, line }): Link | [] => {
      const to = resolve(from);
      return to === undefined ? [] : { to, symbol: name, local: as, role, line };
    });
  };
}

/** As TypeScript does, takes `./cart.js` for the source that compiles to it. */
function asFile(path: string): string[] {
  const [, stem, extension = ''] = /^(.*)\.([cm]?jsx?)$/.exec(path) ?? [];
  const sources = (SOURCES[extension] ?? []).map((source) => `${stem ?? path}.${source}`);
  return [...sources, path, ...EXTENSIONS.map((each) => path + each)];
}

/** A package names its built files, which are seldom committed. Their sources usually mirror them under `src`. */
function inPackage(dir: string, targets: readonly string[]): string[] {
  const stems = targets.map((target) => target.replace(/(\.d)?\.[cm]?[jt]s$/, ''));
  const sources = ['src/', ''].flatMap((folder) => stems.map((stem) => stem.replace(BUILD_FOLDER, folder)));
  return [...targets, ...sources].flatMap((target) => [
    ...asFile(join(dir, target)),
    ...asFile(join(dir, target, 'index')),
  ]);
}

/** An exact pattern wins, then the one with the longest start. */
function matching(aliases: Aliases | undefined, specifier: string): string[] {
  let best = { length: -1, targets: new Array<string>() };
  for (const [pattern, targets] of aliases ?? []) {
    if (pattern === specifier) return targets;
    const [start = '', end] = pattern.split('*');
    if (end === undefined || start.length <= best.length || specifier.length < start.length + end.length)
      continue;
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) continue;
    const middle = specifier.slice(start.length, specifier.length - end.length);
    best = { length: start.length, targets: targets.map((target) => target.replaceAll('*', () => middle)) };
  }
  return best.targets;
}

import { headOf } from '../names.js';
import {
  append,
  dirOf,
  join,
  memoised,
  nearest,
  upFrom,
  type Layout,
  type Link,
  type Resolver,
} from './layout.js';

const PROJECT_FILE = /(^|\/)(pyproject\.toml|setup\.py|setup\.cfg)$/;
const SOURCE_FOLDERS = ['', 'src', 'lib'];

export function pythonResolver(layout: Layout): Resolver {
  const moduleAt = memoised((stem) =>
    layout.first([join(stem, '__init__.py'), `${stem}.py`, join(stem, '__init__.pyi'), `${stem}.pyi`]),
  );
  const installed = installedPackages(layout);

  /** The folders that a script in `dir` may have on its path. A package is never one of them. */
  const rootsAround = memoised((dir) =>
    upFrom(dir)
      .filter((each) => each === '' || !layout.files.has(join(each, '__init__.py')))
      .flatMap((each) => SOURCE_FOLDERS.map((folder) => join(each, folder))),
  );

  const stemsIn = memoised((dir) =>
    memoised((module): string[] => {
      const dots = /^\.*/.exec(module)?.[0].length ?? 0;
      const path = module.slice(dots).replaceAll('.', '/');
      if (dots > 0) return [join(dir, '../'.repeat(dots - 1), path)];
      const elsewhere = nearest(installed.get(headOf(module)), dir);
      return [...rootsAround(dir), ...(elsewhere ? [elsewhere.dir] : [])].map((root) => join(root, path));
    }),
  );

  return (path, { imports }) =>
    imports.flatMap(({ from, name, as, role, line }): Link | [] => {
      for (const stem of stemsIn(dirOf(path))(from)) {
        const submodule = name === '' ? undefined : moduleAt(stem === '' ? name : `${stem}/${name}`);
        if (submodule !== undefined) {
          // Only a package's front door is taken to hand on the modules that it imports.
          return {
            to: submodule,
            symbol: '',
            local: as,
            role: /__init__\.pyi?$/.test(path) ? role : 'binds',
            line,
          };
        }
        const to = moduleAt(stem);
        if (to !== undefined) return { to, symbol: name, local: as, role, line };
      }
      return [];
    });
}

/** The top-level packages of the repository's projects, by name, each with the folder that holds it. */
function installedPackages({ files, former }: Layout): Map<string, { dir: string }[]> {
  const paths = [...files.keys(), ...former.keys()];
  const projects = paths.filter((path) => PROJECT_FILE.test(path)).map(dirOf);
  const roots = new Set(projects.flatMap((dir) => SOURCE_FOLDERS.map((folder) => join(dir, folder))));
  const packages = new Map<string, { dir: string }[]>();
  for (const folder of new Set(paths.filter((path) => path.endsWith('/__init__.py')).map(dirOf))) {
    const dir = dirOf(folder);
    if (roots.has(dir)) append(packages, folder.slice(folder.lastIndexOf('/') + 1), { dir });
  }
  return packages;
}

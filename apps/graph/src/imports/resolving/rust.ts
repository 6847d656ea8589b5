import { usesOf } from '../facts.js';
import { dirOf, join, memoised, nearest, upFrom, type Layout, type Link, type Resolver } from './layout.js';

/** A module's file, and the folder that holds the files of its submodules. */
interface Module {
  readonly file: string;
  readonly dir: string;
}

const CRATE_ROOT = /(^|\/)(lib|main|build|(src\/bin|tests|examples|benches)\/[^/]+)\.rs$/;

/** Follows Cargo's conventions for where a module's file lies. */
export function rustResolver(layout: Layout): Resolver {
  const crates = Map.groupBy(layout.manifestsNamed(/^Cargo\.toml$/), ({ manifest }) => manifest.name);
  const moduleIn = (dir: string, files: readonly string[]): Module | undefined => {
    const file = layout.first(files);
    return file === undefined ? undefined : { file, dir };
  };
  const rootIn = memoised((dir) => moduleIn(dir, [join(dir, 'lib.rs'), join(dir, 'main.rs')]));
  const moduleAt = memoised((dir) => moduleIn(dir, [`${dir}.rs`, join(dir, 'mod.rs')]));
  const isRoot = (file: string): boolean => CRATE_ROOT.test(file) && !moduleAt(dirOf(file));

  const resolve = (self: Module, path: string): { to: string; symbol: string } | undefined => {
    const segments = path.split('.');
    const [first = ''] = segments;
    let module: Module | undefined = self;
    if (first === 'crate' && !isRoot(self.file)) module = upFrom(dirOf(self.file)).map(rootIn).find(Boolean);
    else if (!['crate', 'self', 'super'].includes(first) && !moduleAt(join(self.dir, first))) {
      const crate = nearest(crates.get(first), self.dir);
      module = crate && rootIn(join(crate.dir, 'src'));
    } else if (first !== 'crate' && first !== 'self') segments.unshift('self');

    let at = 1;
    for (; module && at < segments.length; at++) {
      const segment = segments[at] ?? '';
      const above = dirOf(module.dir);
      const next: Module | undefined =
        segment === 'super' ? (moduleAt(above) ?? rootIn(above)) : moduleAt(join(module.dir, segment));
      if (!next) break;
      module = next;
    }
    return module && { to: module.file, symbol: segments.slice(at).join('.') };
  };

  return (file, { imports, parts }) => {
    const self = {
      file,
      dir: isRoot(file) || /(^|\/)mod\.rs$/.test(file) ? dirOf(file) : file.replace(/\.rs$/, ''),
    };
    const aliases = new Map(imports.map(({ as, from }) => [as, from]));
    const spelledOut = (path: string): string => path.replace(/^[^.]+/, (head) => aliases.get(head) ?? head);
    const declared = imports.flatMap(({ from, as, role, line }): Link | [] => {
      const found = resolve(self, from) ?? resolve(self, spelledOut(from));
      return found ? { ...found, local: as, role, line } : [];
    });
    // A path in the code can reach further than any `use`: `crate::cart::total()`.
    const inline = [...new Set(parts.flatMap(usesOf))].flatMap((use): Link | [] => {
      const found = use.includes('.') ? resolve(self, spelledOut(use)) : undefined;
      const isKnown = declared.some(({ to, local }) => to === found?.to && use.startsWith(`${local}.`));
      return found && !isKnown ? { ...found, local: use, role: 'binds' } : [];
    });
    return [...declared, ...inline];
  };
}

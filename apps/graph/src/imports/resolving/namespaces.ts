import { usesOf, type Import } from '../facts.js';
import { headOf, prefixesOf, qualify } from '../names.js';
import {
  append,
  dirOf,
  join,
  modulesIn,
  nearest,
  upFrom,
  type Layout,
  type Link,
  type Resolver,
} from './layout.js';

/** A family of languages in which a name is found by its namespace, wherever its file lies. */
export interface Family {
  readonly extension: RegExp;
  /** Whether code sees the namespaces around its own. */
  readonly nests: boolean;
  /** Whether several files can declare one class. Otherwise they are rivals, and the nearest is meant. */
  readonly reopens: boolean;
}

export const JVM: Family = { extension: /\.(java|kts?)$/, nests: false, reopens: false };
export const CSHARP: Family = { extension: /\.csx?$/, nests: true, reopens: true };
export const PHP: Family = { extension: /\.(php|phtml)$/, nests: false, reopens: false };
export const RUBY: Family = { extension: /\.(rb|rake)$/, nests: true, reopens: true };

interface Declaration {
  readonly to: string;
  readonly dir: string;
  readonly symbol: string;
}

/** A namespace whose names need no qualifier, and the import that makes it so. */
interface Opened {
  readonly from: string;
  readonly line?: number;
}

export function namespaceResolver(layout: Layout, family: Family): Resolver {
  const declarations = declarationsIn(layout, family);
  const everywhere = modulesIn(layout.files, family.extension).flatMap(([, { imports }]) =>
    imports.filter((each) => each.everywhere),
  );
  /** Most words of a file are in no declared name, and need no search. */
  const words = new Set(declarations.keys().flatMap((name) => name.split('.')));

  return (path, facts) => {
    const dir = dirOf(path);
    /** The longest start of `name` that is declared in `scope`. */
    const lookUp = (scope: string, name: string): { found: Declaration[]; local: string } | undefined => {
      const local = prefixesOf(name).find(
        (prefix) => prefix !== '' && declarations.has(qualify(scope, prefix)),
      );
      if (local === undefined) return undefined;
      const all = declarations.get(qualify(scope, local)) ?? [];
      const rivals = !family.reopens && !path.endsWith('.kt');
      return { found: rivals ? [nearest(all, dir) ?? []].flat() : all, local };
    };
    const linked = (found: readonly Declaration[], local: string, line?: number): Link[] =>
      found.map(({ to, symbol }) => ({ to, symbol, local, role: 'binds', line }));

    const named = [...facts.imports, ...everywhere].filter(({ role }) => role === 'binds');
    const lineOf = (each: Import): number | undefined =>
      facts.imports.includes(each) ? each.line : undefined;
    const links = named.flatMap((each) => linked(lookUp('', each.from)?.found ?? [], each.as, lineOf(each)));
    const aliases = new Map(named.map((each) => [each.as, each]));
    const opened = named
      .filter(({ as }) => as === '')
      .map((each) => ({ from: each.from, line: lineOf(each) }));

    for (const part of facts.parts) {
      const inner = family === RUBY ? qualify(part.scope ?? '', part.names[0] ?? '') : (part.scope ?? '');
      const around = family.nests ? prefixesOf(inner).slice(0, -1) : [inner];
      const scopes: Opened[] = [...around.map((from) => ({ from })), ...opened, { from: '' }];
      for (const use of usesOf(part)) {
        const head = headOf(use);
        const alias = aliases.get(head);
        if (alias) {
          // Where the alias is of a namespace, the rest of the name says which of its members.
          const member = lookUp(alias.from, use.slice(head.length + 1));
          if (member) links.push(...linked(member.found, qualify(head, member.local), lineOf(alias)));
          continue;
        }
        for (const scope of words.has(head) ? scopes : []) {
          const match = lookUp(scope.from, use);
          if (!match) continue;
          links.push(...linked(match.found, match.local, scope.line));
          break;
        }
      }
    }
    return [...links, ...facts.imports.flatMap((each) => loaded(layout, dir, each))];
  };
}

/** Ruby's `require` and PHP's `include` name a file, from here or from a load path that can only be guessed. */
function loaded(layout: Layout, dir: string, { from, role, line }: Import): Link[] {
  if (role !== 'loads') return [];
  const around = upFrom(dir).flatMap((each) => ['lib', 'spec', 'test'].map((folder) => join(each, folder)));
  const folders = from.startsWith('.') ? [dir] : /\.\w+$/.test(from) ? upFrom(dir) : around;
  const to = layout.first(folders.flatMap((folder) => [join(folder, `${from}.rb`), join(folder, from)]));
  return to === undefined ? [] : [{ to, symbol: '', local: '', role, line }];
}

function declarationsIn({ files, former }: Layout, { extension }: Family): Map<string, Declaration[]> {
  const tableOf = (some: Layout['files']): Map<string, Declaration[]> => {
    const table = new Map<string, Declaration[]>();
    for (const [to, { parts }] of modulesIn(some, extension)) {
      const own = parts.flatMap(({ names, scope = '' }) =>
        names.map((name) => [qualify(scope, name), name] as const),
      );
      for (const [name, symbol] of new Map(own)) append(table, name, { to, dir: dirOf(to), symbol });
    }
    return table;
  };
  return new Map([...tableOf(former), ...tableOf(files)]);
}

import type { CallSite } from '@precedent/contracts';
import { shownAs, type Trace } from './trace.js';

const MAX_FILES = 40;
const FILES_PER_ORIGIN = 8;
const SITES_PER_FILE = 3;
const LINE_CHARACTERS = 200;
const IMPORT_OR_COMMENT =
  /^\s*((import|from|use|using|package)\s|\/[/*]|\*|#\s|[\w$]+( as \w+)?,?\s*$)|\brequire\(/;
const TEST_PATH = /(^|\/)(tests?|specs?|__tests__)\/|[._](test|spec)\.|(^|\/)test_/;

/** A file that uses a changed name itself, if perhaps through a barrel. */
export interface Caller {
  readonly path: string;
  /** The changed file whose names it uses. */
  readonly of: string;
  readonly names: readonly string[];
}

/** The callers worth showing to a model: a few for each changed file, and tests last. */
export function callersOf(trace: Trace): Caller[] {
  const { affected, entries, touched } = trace;
  const changedIn = (path: string, name: string): string | undefined => {
    if (touched.has(path)) return shownAs(trace, path);
    const state = affected.get(path);
    const isHandedOn =
      state && touched.has(state.origin) && affected.get(state.origin)?.outer.has(name.replace(/.*\./, ''));
    const isRenamed = state?.causes.some(
      ({ link, local }) => link.role !== 'binds' && local === name && touched.has(link.to),
    );
    return state && (isHandedOn || isRenamed) ? shownAs(trace, state.origin) : undefined;
  };
  const callers = [...affected].flatMap(([path, { causes }]) => {
    const used = entries.has(path)
      ? []
      : causes.filter(({ link }) => link.role !== 'passes' && link.role !== 'loads');
    const byOrigin = Map.groupBy(used, ({ link, name }) => changedIn(link.to, name));
    return [...byOrigin].flatMap(([of, some]) => {
      // An `import()` has no name of its own to look for.
      const names = some.map(({ local, name }) => (local.startsWith('<') ? name : local).replace(/.*\./, ''));
      return of === undefined ? [] : { path, of, names: names.filter(Boolean) };
    });
  });
  const ranked = callers.toSorted((a, b) => Number(TEST_PATH.test(a.path)) - Number(TEST_PATH.test(b.path)));
  return [...Map.groupBy(ranked, ({ of }) => of).values()]
    .flatMap((some) => some.slice(0, FILES_PER_ORIGIN).map((caller, rank) => ({ caller, rank })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_FILES)
    .map(({ caller }) => caller);
}

export function callSitesIn(text: string, { path, of, names }: Caller): CallSite[] {
  if (names.length === 0) return [];
  const mention = new RegExp(`(?<![\\w$])(${names.map((name) => RegExp.escape(name)).join('|')})(?![\\w$])`);
  return text
    .split('\n')
    .map((code, index) => ({ path, of, line: index + 1, text: code }))
    .filter((site) => mention.test(site.text) && !IMPORT_OR_COMMENT.test(site.text))
    .slice(0, SITES_PER_FILE)
    .map((site) => ({ ...site, text: site.text.trim().slice(0, LINE_CHARACTERS).toWellFormed() }));
}

import type { Syntax } from './syntax.js';

/** What a language's formatters may change without changing its meaning. Whatever is not named here counts. */
export interface Dialect {
  /** Those of a node's children that count. Comments are not among them. */
  kept(children: readonly Syntax[], node: Syntax, parent: Syntax | undefined): readonly Syntax[];
  /** Kinds of node that are another kind with optional brackets. */
  readonly synonyms?: Partial<Record<string, string>>;
  /** One spelling for a leaf that has several. */
  spell?(leaf: Syntax, parent: Syntax | undefined): string;
  /** Where layout has a meaning that the tree may not show: a mark for the leaves concerned. */
  layout?(leaves: readonly Syntax[], source: string): ReadonlyMap<Syntax, string>;
}

const CLOSERS = new Set([')', ']', '}', '>']);

/** A comma after another, or alone in its brackets, makes a hole and stays. */
export function withoutTrailingComma(children: readonly Syntax[]): readonly Syntax[] {
  const [before, comma, closer] = [children.at(-3), children.at(-2), children.at(-1)];
  const isTrailing = comma?.kind === ',' && CLOSERS.has(closer?.kind ?? '');
  return isTrailing && before?.kind !== ',' && before?.kind !== '[' ? children.toSpliced(-2, 1) : children;
}

export function without(children: readonly Syntax[], ...kinds: readonly string[]): readonly Syntax[] {
  return children.filter(({ kind }) => !kinds.includes(kind));
}

/** One spelling for `.5`, `0.50` and `0.5`, and for `1E+3` and `1e3`. A whole number keeps its point. */
export function spellNumber(text: string): string {
  return text
    .toLowerCase()
    .replace(/^\./, '0.')
    .replace(/^([\d_]+\.\d*?)0*(?=[ej]|$)/, '$1')
    .replace('e+', 'e');
}

export function unescapeQuotes(content: string): string {
  return content.replace(/\\([^])/g, (escape, next: string) =>
    next === '"' || next === "'" ? next : escape,
  );
}

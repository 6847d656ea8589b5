import type { Syntax } from './syntax.js';

const NAME = /identifier|variable|^name$|constant/;
const ASSIGNS = /^(([-+*/%&|^]|\*\*|\/\/|<<|>>>?|&&|&\^|\|\||\?\?|[@.])?=|\+\+|--|<<)$/;
const MUTATES =
  /^(push|pop|shift|unshift|splice|sort|reverse|set|add|put|append|extend|insert|update|delete|remove|clear|store)/i;
const DOTS = new Set(['.', '?.', '->']);
const IN_PLACE = /^(\??\.|->|\[|!|<<|[+|]=)$/;
const WRITES_ITS_OPERAND = new Set(['++', '--', 'del', 'delete']);
const SEVERAL_TARGETS = /_(list|pattern)$/;
/** Here `name =` sets nothing outside the call or the function. */
const PASSES_A_VALUE = new Set(['keyword_argument', 'default_parameter']);

export interface Write {
  readonly name: Syntax;
  readonly isField: boolean;
  /** Whether what the name holds is changed in place, as by `name.push(a)`, and so for all who hold it. */
  readonly isMutation: boolean;
}

/** The names that some code assigns to or mutates. `code` is the leaves of `nodes`, without comments. */
export function writesIn(nodes: readonly Syntax[], code: readonly Syntax[]): Write[] {
  const settled = new Map<Syntax, boolean>();
  for (const node of nodes) settle(node, settled);
  const textAt = (at: number): string => code[at]?.text ?? '';
  const writes: Write[] = [];
  code.forEach((name, at) => {
    if (!NAME.test(name.kind) || !(settled.get(name) ?? leadsToWrite(textAt, at))) return;
    const isField = name.text.startsWith('@') || DOTS.has(textAt(at - 1));
    writes.push({ name, isField, isMutation: IN_PLACE.test(textAt(at + 1)) });
  });
  return writes;
}

/** Where the tokens after a name do not tell whether it is written: `a, b = c`, `del a.b`, `read(&a)`, `f(a=b)`. */
function settle({ kind, children }: Syntax, into: Map<Syntax, boolean>): void {
  const [first, second, third] = children;
  if (!first) return;
  if (PASSES_A_VALUE.has(kind)) into.set(first, false);
  else if (second) for (const leaf of targetsOf(kind, first, second, third)) into.set(leaf, true);
  for (const child of children) settle(child, into);
}

function targetsOf(kind: string, first: Syntax, second: Syntax, third: Syntax | undefined): Syntax[] {
  // Python's `self.a: int = b`, `for self.a in b` and `with b as self.a`.
  if (kind === 'assignment' && second.text === ':') return outsideSubscripts(first);
  if (kind === 'for_statement' && third?.text === 'in') return outsideSubscripts(second);
  if (third?.kind === 'as_pattern_target') return outsideSubscripts(third);
  if (second.text === '=') return SEVERAL_TARGETS.test(first.kind) ? outsideSubscripts(first) : [];
  const isAddress =
    kind === 'unary_expression' &&
    first.text === '&' &&
    /^(identifier|selector_expression)$/.test(second.kind);
  return isAddress || WRITES_ITS_OPERAND.has(first.text) ? outsideSubscripts(second) : [];
}

/** `a[b.c]` only reads `b.c`, and `[a, b] = c` writes both. */
function outsideSubscripts(node: Syntax): Syntax[] {
  if (node.children.length === 0) return [node];
  const bracket = node.children.findIndex(({ text }) => text === '[');
  return (bracket > 0 ? node.children.slice(0, bracket) : node.children).flatMap(outsideSubscripts);
}

/** Follows `name.a[b].c` to see whether it ends in an assignment or a mutating call. */
function leadsToWrite(textAt: (at: number) => string, name: number): boolean {
  let depth = 0;
  for (let at = name + 1; at < name + 24; at++) {
    const text = textAt(at);
    if (text === '[') depth++;
    else if (depth > 0) depth -= Number(text === ']');
    else if (text === '!' || (text === '?.' && textAt(at + 1) === '[')) continue;
    else if (!DOTS.has(text)) return ASSIGNS.test(text);
    else if (MUTATES.test(textAt(++at)) && textAt(at + 1) === '(') return true;
  }
  return false;
}

export interface Definition {
  /** A `function` is any named body of code; a `class` is any type or module. */
  kind: 'function' | 'class';
  /** Qualified by the definitions around it, as in `Cart.total`. Overloads share one. */
  symbol: string;
  /** Takes in the decorators and comments directly above. */
  startLine: number;
  endLine: number;
}

/** The innermost function that holds all of the lines, else the innermost class. */
export function enclosing(
  definitions: readonly Definition[],
  line: number,
  endLine = line,
): Definition | undefined {
  let best: Definition | undefined;
  for (const definition of definitions) {
    if (definition.startLine > line || definition.endLine < endLine) continue;
    if (!best || isCloser(definition, best)) best = definition;
  }
  return best;
}

function isCloser(one: Definition, other: Definition): boolean {
  if (one.kind !== other.kind) return one.kind === 'function';
  // An outline lists the outer first, so the later of two equals is the inner.
  return one.endLine - one.startLine <= other.endLine - other.startLine;
}

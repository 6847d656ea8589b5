import type { DiffLine } from '@precedent/contracts';
import { type Definition, enclosing } from '../outline/definition.js';

/** `@name`, Rust's and PHP's `#[name]`, or C#'s `[Name]`. */
const DECORATOR = /^\s*(@\w|#\[|\[[A-Z])/;

export interface Head {
  lines: readonly string[];
  definitions: readonly Definition[];
}

/**
 * The definition that each line of a run of changed lines belongs to. `after` is the line at head
 * that the run follows. Blank lines among code have no say, or a new method would claim its whole class.
 */
export function ownersOf(run: readonly DiffLine[], after: number, head: Head): (Definition | undefined)[] {
  const code = run.filter(({ text }) => text.trim() !== '');
  const added = run.filter((row) => row.kind === 'added');
  const replacement = code.find((row) => row.kind === 'added');
  const ownerOfRemoved = replacement
    ? enclosing(head.definitions, replacement.newLine)
    : (trailedBy(code, after, head) ??
      decoratedBy(code, after + added.length + 1, head) ??
      enclosing(head.definitions, after, after + added.length + 1));

  return run.map((row) => {
    if (code.length > 0 && row.text.trim() === '') return undefined;
    return row.kind === 'added' ? enclosing(head.definitions, row.newLine) : ownerOfRemoved;
  });
}

/** Where no brace closes a body, only indentation shows that removed lines were its last. */
function trailedBy(removed: readonly DiffLine[], after: number, head: Head): Definition | undefined {
  let lastLine = after;
  while (head.lines[lastLine - 1]?.trim() === '') lastLine--;
  const depth = indentOf(removed[0]?.text);
  const ended = head.definitions.filter(
    ({ startLine, endLine }) => endLine === lastLine && indentOf(head.lines[startLine - 1]) < depth,
  );
  return enclosing(ended, lastLine);
}

/** A removed `@login_required` matters to the function below it, which no longer reaches up that far. */
function decoratedBy(removed: readonly DiffLine[], nextLine: number, head: Head): Definition | undefined {
  if (!DECORATOR.test(removed.at(-1)?.text ?? '')) return undefined;
  return head.definitions.find(({ startLine }) => startLine === nextLine);
}

function indentOf(text = ''): number {
  return text.length - text.trimStart().length;
}

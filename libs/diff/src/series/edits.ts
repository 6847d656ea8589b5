import type { DiffLine, Hunk } from '@precedent/contracts';
import { linesBefore } from '../hunks.js';

type ShownLine = Pick<DiffLine, 'kind' | 'text'>;

/** A diff without line numbers: the lines that it shows, and between them the counts of those it does not. */
export type Edit = ShownLine | { kind: 'gap'; count: number };

export function toEdits(hunks: readonly Hunk[]): Edit[] {
  let passed = 0;
  return hunks.flatMap((hunk): Edit[] => {
    const count = linesBefore(hunk.oldStart, hunk.oldCount) - passed;
    passed += count + hunk.oldCount;
    return count > 0 ? [{ kind: 'gap', count }, ...hunk.lines] : hunk.lines;
  });
}

/** Walks edits, and through a gap line by line if need be. Past the last edit lies an endless gap. */
class EditReader {
  private index = 0;
  private used = 0;

  constructor(private readonly edits: readonly Edit[]) {}

  get done(): boolean {
    return this.index >= this.edits.length;
  }

  get current(): Edit {
    const edit = this.edits[this.index] ?? { kind: 'gap', count: Infinity };
    return edit.kind === 'gap' ? { kind: 'gap', count: edit.count - this.used } : edit;
  }

  advance(lines = 1): void {
    const { current } = this;
    if (current.kind === 'gap' && current.count > lines) {
      this.used += lines;
    } else {
      this.index++;
      this.used = 0;
    }
  }
}

/** The edits that do `first` and then `second`, or undefined when they disagree on the text between them. */
export function composeEdits(first: readonly Edit[], second: readonly Edit[]): Edit[] | undefined {
  const earlier = new EditReader(first);
  const later = new EditReader(second);
  const edits: Edit[] = [];
  while (!earlier.done || !later.done) {
    const made = earlier.current;
    const found = later.current;
    if (made.kind === 'removed') {
      edits.push(made);
      earlier.advance();
    } else if (found.kind === 'added') {
      edits.push(found);
      later.advance();
    } else if (made.kind === 'gap' && found.kind === 'gap') {
      const count = Math.min(made.count, found.count);
      edits.push({ kind: 'gap', count });
      earlier.advance(count);
      later.advance(count);
    } else {
      if (made.kind !== 'gap' && found.kind !== 'gap' && made.text.trimEnd() !== found.text.trimEnd())
        return undefined;
      if (made.kind !== 'added') edits.push(found.kind === 'gap' ? made : found);
      else if (found.kind !== 'removed') edits.push(made);
      earlier.advance();
      later.advance();
    }
  }
  return edits;
}

export function toHunks(edits: readonly Edit[]): Hunk[] {
  const hunks: Hunk[] = [];
  let lines: DiffLine[] = [];
  let oldLine = 1;
  let newLine = 1;
  for (const edit of [...settled(edits), { kind: 'gap', count: 0 } as const]) {
    if (edit.kind === 'gap') {
      if (lines.some(({ kind }) => kind !== 'context')) hunks.push(hunkEndingAt(lines, oldLine, newLine));
      lines = [];
      oldLine += edit.count;
      newLine += edit.count;
    } else if (edit.kind === 'context') {
      lines.push({ kind: 'context', text: edit.text, oldLine: oldLine++, newLine: newLine++ });
    } else if (edit.kind === 'added') {
      lines.push({ kind: 'added', text: edit.text, newLine: newLine++ });
    } else {
      lines.push({ kind: 'removed', text: edit.text, oldLine: oldLine++ });
    }
  }
  return hunks;
}

function hunkEndingAt(lines: DiffLine[], oldEnd: number, newEnd: number): Hunk {
  const oldCount = lines.filter(({ kind }) => kind !== 'added').length;
  const newCount = lines.filter(({ kind }) => kind !== 'removed').length;
  return {
    oldStart: oldEnd - (oldCount || 1),
    oldCount,
    newStart: newEnd - (newCount || 1),
    newCount,
    lines,
  };
}

/** Puts each run of changes in git's order, and unmarks what one commit removed and another put back. */
function* settled(edits: readonly Edit[]): Generator<Edit> {
  let run: ShownLine[] = [];
  for (const edit of edits) {
    if (edit.kind === 'added' || edit.kind === 'removed') {
      run.push(edit);
      continue;
    }
    if (run.length > 0) yield* settledRun(run);
    run = [];
    yield edit;
  }
  yield* settledRun(run);
}

function settledRun(run: readonly ShownLine[]): ShownLine[] {
  const removed = run.filter(({ kind }) => kind === 'removed');
  const added = run.filter(({ kind }) => kind === 'added');
  const most = Math.min(removed.length, added.length);
  let head = 0;
  while (head < most && removed[head]?.text === added[head]?.text) head++;
  let tail = 0;
  while (head + tail < most && removed.at(-1 - tail)?.text === added.at(-1 - tail)?.text) tail++;
  const asContext = ({ text }: ShownLine): ShownLine => ({ kind: 'context', text });
  return [
    ...added.slice(0, head).map(asContext),
    ...removed.slice(head, removed.length - tail),
    ...added.slice(head, added.length - tail),
    ...added.slice(added.length - tail).map(asContext),
  ];
}

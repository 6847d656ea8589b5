import type { ChangedFile, DiffLine, Hunk } from '@precedent/contracts';

/** Numbers lines that start with `+`, `-` or a space. */
export function numbered(marked: readonly string[]): DiffLine[] {
  let oldLine = 0;
  let newLine = 0;
  return marked.map((line) => {
    const text = line.slice(1);
    if (line.startsWith('+')) return { kind: 'added', text, newLine: ++newLine };
    if (line.startsWith('-')) return { kind: 'removed', text, oldLine: ++oldLine };
    return { kind: 'context', text, oldLine: ++oldLine, newLine: ++newLine };
  });
}

/** A file from the diff of its whole text, with hunks cut as `git diff -U<context>` cuts them. */
export function changedFile(path: string, marked: readonly string[], context = 3): ChangedFile {
  const rows = numbered(marked);
  const isShown = (index: number) =>
    rows.slice(Math.max(0, index - context), index + context + 1).some(({ kind }) => kind !== 'context');
  const hunks: Hunk[] = [];
  for (let start = 0; start < rows.length; start++) {
    if (!isShown(start)) continue;
    let end = start;
    while (end < rows.length && isShown(end)) end++;
    const lines = rows.slice(start, end);
    const side = (without: string) => {
      const count = lines.filter(({ kind }) => kind !== without).length;
      return [rows.slice(0, start).filter(({ kind }) => kind !== without).length + Math.sign(count), count];
    };
    const [oldStart, oldCount] = side('added');
    const [newStart, newCount] = side('removed');
    hunks.push({ oldStart, oldCount, newStart, newCount, lines });
    start = end;
  }
  return {
    path,
    change: 'modified',
    additions: rows.filter(({ kind }) => kind === 'added').length,
    deletions: rows.filter(({ kind }) => kind === 'removed').length,
    hunks,
    lines: rows.filter(({ kind }) => kind !== 'removed').map(({ text }) => text),
    secrets: [],
    blame: [],
  };
}

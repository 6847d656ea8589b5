import { digest, type Blame, type DiffLine, type Memory } from '@precedent/contracts';
import { OMITTED_LINE } from '@precedent/diff';
import { abridge, type MemoryLabels } from '../recall/precedents.js';

type Attributes = Record<string, string | number | undefined>;

/**
 * Marks text as data. The tag's name holds a hash of the text, so no text can contain its own closing tag,
 * while the same text always gives the same prompt.
 */
export function fence(attributes: Attributes, body: string): string {
  const tag = `data-${digest([attributes, body], 12)}`;
  const written = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}=${JSON.stringify(value).replaceAll('>', '\\u003e')}`,
  );
  return `<${tag}${written.join('')}>\n${body}\n</${tag}>`;
}

export function showRows(rows: readonly DiffLine[]): string {
  let lastNew: number | undefined;
  return rows
    .filter(({ text }) => text !== OMITTED_LINE)
    .map((row) => {
      if (row.kind === 'removed') return `-${row.oldLine}| ${row.text}`;
      const gap = row.newLine > (lastNew ?? 0) + 1 ? '⋮\n' : '';
      lastNew = row.newLine;
      return `${gap}${row.kind === 'added' ? '+' : ' '}${row.newLine}| ${row.text}`;
    })
    .join('\n');
}

export function showBlame(blame: readonly Blame[]): string {
  return blame
    .map(({ startLine, endLine, commit, date, summary }) => {
      return `lines ${startLine}-${endLine}: ${commit.slice(0, 10)} ${date.slice(0, 10)} ${summary}`;
    })
    .join('\n');
}

export function showMemory(label: string, memory: Memory): string {
  return showWhole(label, abridge(memory));
}

/** Unabridged, for a question that is about the memories themselves. */
export function showMemories(memories: readonly Memory[], labels: MemoryLabels): string[] {
  return memories.map((memory) => showWhole(labels.labelOf(memory), memory));
}

export function memoryBody({ title, text, reason, code }: Memory): string {
  return [
    !text.includes(title.replace(/…$/, '')) && title,
    text,
    reason && !text.includes(reason) && `Reason: ${reason}`,
    code && `About this code:\n${code}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function showWhole(label: string, memory: Memory): string {
  const { kind, path, pr, createdAt } = memory;
  return fence({ memory: label, kind, path, pr, date: createdAt.slice(0, 10) }, memoryBody(memory));
}

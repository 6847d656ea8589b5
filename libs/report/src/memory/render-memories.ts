import type { Memory } from '@precedent/contracts';
import { codeBlock, inline, paragraphs } from '../markdown/escape.js';
import { sourcesOf } from './render-playbook.js';

/** Every memory in full, for people to read. */
export function renderMemories(scope: string, memories: readonly Memory[]): string {
  return `${[`# Memory: ${inline(scope)}`, ...memories.flatMap(blocksOf)].join('\n\n')}\n`;
}

function blocksOf(memory: Memory): string[] {
  const { id, kind, status, title, text, reason, path, code, replacedBy } = memory;
  const facts = [kind, status, replacedBy && `now ${replacedBy}`, path, id].flatMap((fact) =>
    fact ? inline(fact) : [],
  );
  return [
    `## ${inline(title)}`,
    [...facts, sourcesOf(memory)].join(' · '),
    ...paragraphs('', text)
      .map((block) => block.trimStart())
      .filter(Boolean),
    ...(reason && !text.includes(reason) ? paragraphs('Why:', reason) : []),
    ...(code ? [codeBlock(code, 'diff')] : []),
  ];
}

import type { Memory } from '@precedent/contracts';
import { printable } from '@precedent/report';
import type { ScopeOptions } from '../../context.js';
import { oneLine, type Terminal } from '../../terminal.js';

export interface MemoryOptions extends ScopeOptions {
  readonly format: 'text' | 'json';
}

export function memoryLine(terminal: Terminal, { id, kind, createdAt, title }: Memory): string {
  return `${terminal.style('dim', id)}  ${createdAt.slice(0, 10)}  ${kind.padEnd(9)}  ${oneLine(title)}`;
}

export function memoryPage(terminal: Terminal, memory: Memory): string {
  const { title, text, code, ...facts } = memory;
  const block = (body: string): string => body.split(/\r?\n/).map(printable).join('\n');
  const table = Object.entries(facts).map(
    ([name, value]) => `${terminal.style('dim', name.padEnd(10))} ${oneLine(String(value))}`,
  );
  const parts = [terminal.style('bold', oneLine(title)), table.join('\n'), block(text)];
  return [...parts, ...(code ? [terminal.style('dim', block(code))] : [])].join('\n\n');
}

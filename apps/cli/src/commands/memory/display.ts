import type { Memory } from '@precedent/contracts';
import { printable } from '@precedent/report';
import type { ScopeOptions } from '../../context.js';
import { oneLine, type Terminal } from '../../terminal.js';

export interface MemoryOptions extends ScopeOptions {
  readonly format: 'text' | 'json';
}

export function memoryLine(terminal: Terminal, { id, kind, status, createdAt, title }: Memory): string {
  const mark = status === 'active' ? '' : terminal.style('yellow', `(${status}) `);
  return `${terminal.style('dim', id)}  ${createdAt.slice(0, 10)}  ${kind.padEnd(10)}  ${mark}${oneLine(title)}`;
}

export function memoryPage(terminal: Terminal, memory: Memory): string {
  const { title, text, reason, code, check, evidence, history, ...facts } = memory;
  const block = (body: string): string => body.split(/\r?\n/).map(printable).join('\n');
  const rows = (heading: string, lines: (string | undefined | false)[][]): string | false =>
    lines.length > 0 &&
    [
      terminal.style('bold', heading),
      ...lines.map((parts) => `  ${oneLine(parts.filter(Boolean).join('  '))}`),
    ].join('\n');
  const table = Object.entries(facts)
    .filter(([, value]) => String(value) !== '')
    .map(([name, value]) => `${terminal.style('dim', name.padEnd(10))} ${oneLine(String(value))}`);
  return [
    terminal.style('bold', oneLine(title)),
    table.join('\n'),
    block(text),
    reason && !text.includes(reason) && block(`Why: ${reason}`),
    code && terminal.style('dim', block(code)),
    check &&
      `${terminal.style('bold', `Check (${check.status})`)}\n${oneLine(check.reason)}\n\n${block(check.rule.trimEnd())}`,
    rows(
      'Evidence',
      evidence.map((one) => [
        one.at.slice(0, 10),
        one.pr !== undefined && `#${one.pr}`,
        one.by,
        one.path,
        one.url,
        one.memoryId ?? one.sourceId,
      ]),
    ),
    rows(
      'History',
      history.map(({ at, action, by, reason: why }) => [at.slice(0, 10), `${action} by ${by}:`, why]),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

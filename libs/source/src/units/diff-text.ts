import type { DiffLine } from '@precedent/contracts';

const SIGNS = { added: '+', removed: '-', context: ' ' } as const;

/** The lines as a hunk shows them, with no `@@` header and no final newline. */
export function diffText(lines: readonly DiffLine[]): string {
  return lines.map(({ kind, text }) => SIGNS[kind] + text).join('\n');
}

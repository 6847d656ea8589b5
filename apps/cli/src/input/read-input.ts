import { createReadStream } from 'node:fs';
import { formatBytes, messageOf, PrecedentError } from '@precedent/contracts';
import type { Context } from '../context.js';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export function nameOf(file: string): string {
  return file === '-' ? 'standard input' : file;
}

/** Reads a file, or stdin for `-`, and stops as soon as it is past the limit. */
export async function readInput(context: Context, file: string, limit: number): Promise<Buffer> {
  const { stdin } = context.process;
  if (file === '-' && stdin.isTTY) context.terminal.notices(['Reading standard input; end it with Ctrl-D.']);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream: AsyncIterable<Buffer> = file === '-' ? stdin : createReadStream(context.resolve(file));
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const cause = CAUSES[/^E[A-Z]+/.exec(messageOf(error))?.[0] ?? ''] ?? messageOf(error);
    throw new PrecedentError('invalid-input', `Cannot read ${nameOf(file)}: ${cause}.`);
  }
  if (size > limit) {
    throw new PrecedentError(
      'too-large',
      `${nameOf(file)} is over the limit of ${formatBytes(limit)}. Split it.`,
    );
  }
  return Buffer.concat(chunks);
}

import { isUtf8 } from 'node:buffer';

/** A path as git holds it, one character for each byte, since a name need not be UTF-8. */
export type RawPath = string;

/** Splits the output of a command that was given `-z`. */
export function rawFields(output: Buffer): RawPath[] {
  return output.toString('latin1').split('\0').slice(0, -1);
}

/** The input for a command that was given `-z --stdin`. */
export function rawInput(paths: readonly RawPath[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(''), 'latin1');
}

/** The path as people read it. A name that is not UTF-8 gets octal escapes, as git prints it. */
export function readablePath(path: RawPath): string {
  const bytes = Buffer.from(path, 'latin1');
  return isUtf8(bytes)
    ? bytes.toString()
    : path.replace(/[\x80-\xff]/g, (byte) => `\\${byte.charCodeAt(0).toString(8)}`);
}

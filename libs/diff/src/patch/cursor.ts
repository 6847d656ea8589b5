import { PrecedentError, type ErrorCode } from '@precedent/contracts';
import { plain } from './patch-lines.js';

/** Never quotes the patch: it has not been redacted yet. */
export function mistakeAt(line: number, message: string, code: ErrorCode = 'invalid-input'): PrecedentError {
  return new PrecedentError(code, `Line ${line} of the patch: ${message}.`);
}

/** A place in the lines of a patch. It only moves forward. */
export class Cursor {
  private index = 0;

  constructor(private readonly lines: readonly string[]) {}

  /** The number of the line that `peek()` gives. */
  get line(): number {
    return this.index + 1;
  }

  get done(): boolean {
    return this.index >= this.lines.length;
  }

  /** Past the end, lines are empty. */
  peek(ahead = 0): string {
    return plain(this.lines[this.index + ahead] ?? '');
  }

  /** The line exactly as it stands, for a file's own text. */
  peekVerbatim(): string {
    return this.lines[this.index] ?? '';
  }

  take(): string {
    return plain(this.lines[this.index++] ?? '');
  }

  skip(count = 1): void {
    this.index += count;
  }

  /** How many lines in a row, from this one on, pass the test. */
  count(test: (line: string) => boolean): number {
    let count = 0;
    while (this.index + count < this.lines.length && test(this.peek(count))) count++;
    return count;
  }
}

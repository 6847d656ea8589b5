import { styleText } from 'node:util';
import { printable } from '../printable.js';
import { wrap } from './wrap.js';

export type Style = Parameters<typeof styleText>[0];

export const INDENT = '  ';

const MIN_WIDTH = 40;
/** Prose gets hard to read past this, however wide the terminal is. */
const MAX_PROSE_WIDTH = 100;

/** Lays text out for one terminal. */
export class Page {
  readonly width: number;

  constructor(
    private readonly color: boolean,
    width: number,
  ) {
    // A stream that is no terminal reports no width, or zero.
    this.width = width > 0 ? Math.max(width, MIN_WIDTH) : MAX_PROSE_WIDTH;
  }

  paint(style: Style | undefined, text: string): string {
    return this.color && style && text !== '' ? styleText(style, text, { validateStream: false }) : text;
  }

  /** Untrusted text, made printable and wrapped. `lead` starts the first line, and the rest align under its end. */
  prose(text: string, { lead = '', style }: { lead?: string; style?: Style } = {}): string[] {
    const hanging = ' '.repeat(lead.length);
    return wrap(printable(text), Math.min(this.width, MAX_PROSE_WIDTH) - lead.length).map((line, index) =>
      ((index === 0 && lead.trim() ? this.paint('dim', lead) : hanging) + this.paint(style, line)).trimEnd(),
    );
  }

  rule(): string {
    return this.paint('dim', '─'.repeat(Math.min(this.width, MAX_PROSE_WIDTH)));
  }
}

/** Joins the blocks that have any lines, with a blank line between them. */
export function spaced(blocks: readonly (readonly string[])[]): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

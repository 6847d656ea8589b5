import type { Readable, Writable } from 'node:stream';
import { stripVTControlCharacters, styleText } from 'node:util';
import { escapeCiCommands, escapeCiCommandsInJson } from '@precedent/contracts';
import { printable } from '@precedent/report';

type Output = Writable & { readonly isTTY?: boolean; readonly columns?: number };
type Style = Parameters<typeof styleText>[0];

/** The part of `process` that a command uses. */
export interface Process {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Output;
  readonly stderr: Output;
  cwd(): string;
}

const CLEAR_LINE = '\r\x1b[2K';

/**
 * Stdout holds only a command's result. Progress, notices and errors go to stderr.
 * All text that a command prints passes through here, so that none of it can act as a command to a CI runner.
 */
export class Terminal {
  private readonly noticed = new Set<string>();
  private showsProgress = false;

  constructor(private readonly process: Process) {}

  get color(): boolean {
    const { NO_COLOR, FORCE_COLOR } = this.process.env;
    if (FORCE_COLOR) return !['0', 'false'].includes(FORCE_COLOR);
    return !NO_COLOR && this.isInteractive(this.process.stdout);
  }

  get width(): number {
    return Math.min(Math.max(this.process.stdout.columns ?? 100, 40), 120);
  }

  style(style: Style, text: string): string {
    return this.color ? styleText(style, text, { validateStream: false }) : text;
  }

  /** For text and Markdown. Its escapes would break JSON. */
  result(text: string): void {
    this.writeResult(escapeCiCommands(text));
  }

  json(value: unknown): void {
    this.jsonText(JSON.stringify(value, null, 2));
  }

  jsonText(json: string): void {
    this.writeResult(escapeCiCommandsInJson(json));
  }

  /** Text for stderr that is laid out already. */
  remark(text: string): void {
    this.clearProgress();
    this.process.stderr.write(escapeCiCommands(text));
  }

  /** The value as JSON, or one line about it. */
  show(format: 'text' | 'json', value: unknown, line: string): void {
    if (format === 'json') this.json(value);
    else this.result(oneLine(line));
  }

  /** Rewrites one line on a terminal, and adds a line in a log. */
  progress(text: string): void {
    const { stderr } = this.process;
    this.showsProgress = this.isInteractive(stderr);
    const line = escapeCiCommands(`${oneLine(text)}…`);
    stderr.write(this.showsProgress ? CLEAR_LINE + line.slice(0, (stderr.columns ?? 80) - 1) : `${line}\n`);
  }

  notices(notices: readonly string[]): void {
    for (const notice of notices) if (!this.noticed.has(notice)) this.say(`note: ${notice}`);
    for (const notice of notices) this.noticed.add(notice);
  }

  error(message: string): void {
    this.say(`error: ${message}`);
  }

  clearProgress(): void {
    if (this.showsProgress) this.process.stderr.write(CLEAR_LINE);
    this.showsProgress = false;
  }

  private say(text: string): void {
    this.remark(`${oneLine(text)}\n`);
  }

  private writeResult(text: string): void {
    this.clearProgress();
    this.process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
  }

  private isInteractive(output: Output): boolean {
    return output.isTTY === true && this.process.env.TERM !== 'dumb';
  }
}

export function oneLine(text: string): string {
  return printable(stripVTControlCharacters(text).replace(/\s*\n\s*/g, ' '));
}

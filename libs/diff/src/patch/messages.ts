import { Cursor } from './cursor.js';
import { decodeHeader, nameIn } from './mail-header.js';
import type { Patch } from './patch.js';

/** A commit message or a cover letter or, with no subject, text around a diff. */
export interface Message {
  source: 'mail' | 'log' | 'hg' | 'text';
  subject: string;
  body: string;
  author?: string;
  /** The commit's id, where the patch gives it. */
  id?: string;
  /** Of a commit in `git log`, in milliseconds. */
  time?: number;
}

const MAIL_START = /^From \S+ +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) /;
const LOG_START = /^commit [0-9a-f]{7,64}(?: \(|$)/;
/** `git format-patch --zero-commit` writes zeros. */
const COMMIT_ID = /^(?:From|commit) (?!0+\b)([0-9a-f]{7,64})\b/;
const HG_START = '# HG changeset patch';
const FIELD = /^([A-Za-z][\w-]{0,60}):(.*)$/s;

/** What tools print around a diff, and nobody wrote: fences, commands, rules and the diffstat. */
const FURNITURE = [
  /^\s{0,8}(?:`{3,}|~{3,})[\w -]{0,20}$/,
  /^(?:diff -|Index: |={20,}$|---$|-{14}\d|Content-[\w-]+: |This is a multi-part message)/,
  /^ \S.{0,300} \| +(?:\d+ ?[+-]*|Bin\b.*)$/,
  /^ (?:\d+ files? changed|(?:create|delete) mode \d|mode change \d|(?:rename|copy) .* \(\d+%\)$)/,
];

/** Reads the lines before, between or after the files of a patch. */
export function readMessages(lines: readonly string[]): Message[] {
  const cursor = new Cursor(lines.map((line) => line.trimEnd()));
  const messages: Message[] = [];
  while (!cursor.done) {
    const id = COMMIT_ID.exec(cursor.peek())?.[1];
    messages.push({ ...readMessage(cursor), id });
  }
  return messages.filter(({ source, body }) => source !== 'text' || body !== '');
}

/** Takes messages oldest first. */
export function summarise(messages: readonly Message[]): Omit<Patch, 'files' | 'commits'> {
  const lead = messages.find(({ subject }) => subject !== '');
  const paragraphs = messages.flatMap((message) =>
    message === lead ? [message.body] : [message.subject, message.body],
  );
  return {
    title: lead?.subject ?? '',
    description: paragraphs.filter((paragraph) => paragraph !== '').join('\n\n'),
    ...(lead?.author ? { author: lead.author } : {}),
  };
}

function readMessage(cursor: Cursor): Message {
  if (LOG_START.test(cursor.peek())) return readLogEntry(cursor);
  if (cursor.peek() === HG_START) return readChangeset(cursor);
  if (MAIL_START.test(cursor.peek())) cursor.skip();
  const headerLines = FIELD.test(cursor.peek())
    ? cursor.count((line) => line !== '' && !startsMessage(line))
    : 0;
  const header = Array.from({ length: headerLines }, (_, ahead) => cursor.peek(ahead));
  if (header.some((line) => line.startsWith('Subject:'))) return readMail(cursor);
  return { source: 'text', subject: '', body: prose(readBody(cursor)) };
}

function readMail(cursor: Cursor): Message {
  const fields = readFields(cursor);
  const body = readBody(cursor);
  // When somebody else sends the mail, git names the author in the first line of its body.
  const from = body[1]?.startsWith('From: ')
    ? body.splice(1, 1)[0]?.slice('From: '.length)
    : fields.get('from');
  const subject = decodeHeader(fields.get('subject') ?? '').replace(
    /^(?:\[[^\]]{0,80}\b(?:PATCH|RFC)[^\]]{0,80}\] *)+/i,
    '',
  );
  return { source: 'mail', subject, body: prose(body), author: nameIn(decodeHeader(from ?? '')) };
}

function readLogEntry(cursor: Cursor): Message {
  cursor.skip();
  const fields = readFields(cursor);
  const text = prose(readBody(cursor).map((line) => line.replace(/^ {4}/, '')));
  const time = Date.parse(fields.get('commitdate') ?? fields.get('date') ?? '');
  return { source: 'log', ...splitSubject(text), author: nameIn(fields.get('author') ?? ''), time };
}

function readChangeset(cursor: Cursor): Message {
  cursor.skip();
  let author: string | undefined;
  while (cursor.peek().startsWith('# ')) {
    const line = cursor.take();
    if (line.startsWith('# User ')) author = nameIn(line.slice('# User '.length));
  }
  return { source: 'hg', ...splitSubject(prose(readBody(cursor))), author };
}

/** Header fields by their lower-case names, with folded lines joined. */
function readFields(cursor: Cursor): Map<string, string> {
  const fields = new Map<string, string>();
  for (let field; (field = FIELD.exec(cursor.peek()));) {
    cursor.skip();
    let value = field[2] ?? '';
    while (/^[ \t]+\S/.test(cursor.peek())) value += ` ${cursor.take().trim()}`;
    fields.set(field[1]?.toLowerCase() ?? '', value.trim());
  }
  return fields;
}

function readBody(cursor: Cursor): string[] {
  const lines: string[] = [];
  while (!cursor.done && !startsMessage(cursor.peek())) lines.push(cursor.take());
  return lines;
}

function startsMessage(line: string): boolean {
  return MAIL_START.test(line) || LOG_START.test(line) || line === HG_START;
}

function prose(lines: readonly string[]): string {
  const kept: string[] = [];
  let inSignature = false;
  for (const line of lines) {
    inSignature = line === '--' || (inSignature && line !== '');
    if (!inSignature && !FURNITURE.some((pattern) => pattern.test(line))) kept.push(line);
  }
  return kept
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** As in git, the subject is the whole first paragraph. */
function splitSubject(text: string): Pick<Message, 'subject' | 'body'> {
  const [first = '', ...rest] = text.split('\n\n');
  return { subject: first.replaceAll('\n', ' '), body: rest.join('\n\n') };
}

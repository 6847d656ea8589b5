import { printable } from '../printable.js';
import { passagesOf } from '../wording/passages.js';

/**
 * Mentions, addresses, references to issues, emoji names and commands. Hosts look for these after
 * they have undone backslash escapes, so only a code span keeps them text.
 */
const LIVE_WORD = /@.|:\/\/|www\.|(mailto|xmpp):|[#!]\d|\bgh-\d|:[a-z_+-][\w+-]*:(?!:)|^\/./i;
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

interface Piece {
  isCode: boolean;
  text: string;
}

/** Untrusted text as one line of Markdown, in which only its code spans are still markup. */
export function inline(text: string): string {
  const line = printable(text)
    .replace(/[\n\t]/g, ' ')
    .trim();
  return joinCode(piecesOf(line))
    .map(({ isCode, text }) => (isCode ? codeSpan(text) : escape(text)))
    .join('')
    .replace(/^[-+=:]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** Untrusted text as paragraphs and code blocks, with `lead` (trusted Markdown) at the start. */
export function paragraphs(lead: string, text: string): string[] {
  const passages = passagesOf(text);
  const blocks = passages.flatMap(({ kind, text }) =>
    kind === 'code'
      ? codeBlock(text)
      : text.split(/\n\s*\n/).map((lines) => lines.split('\n').map(inline).join('  \n')),
  );
  const [first, ...rest] = blocks;
  if (first === undefined) return [];
  return passages[0]?.kind === 'prose' ? [`${lead} ${first}`, ...rest] : [lead, ...blocks];
}

/** For text that is already printable and on one line. */
export function codeSpan(code: string): string {
  const fence = '`'.repeat(longestBackticks(code) + 1);
  const padding = /^[` ]|[` ]$/.test(code) && code.trim() !== '' ? ' ' : '';
  return fence + padding + code + padding + fence;
}

/** The fence is longer than any in the code, so nothing in the code can close it. */
export function codeBlock(code: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBackticks(code) + 1));
  return `${fence}${language}\n${printable(code)}\n${fence}`;
}

function longestBackticks(text: string): number {
  return text.matchAll(/`+/g).reduce((longest, [run]) => Math.max(longest, run.length), 0);
}

function piecesOf(line: string): Piece[] {
  // Splitting on two groups gives prose, fence, code, prose, and so on.
  return line.split(CODE_SPAN).flatMap((text, index) => {
    if (index % 3 === 0) return text.split(/( )/).flatMap(wordPieces);
    return index % 3 === 1 ? [] : { isCode: true, text: text.replace(/^ (.+) $/, '$1') };
  });
}

function wordPieces(word: string): Piece[] {
  if (!LIVE_WORD.test(word)) return [{ isCode: false, text: word }];
  const [, before = '', core = word, after = ''] = /^([("']?)(.+?)([)"']?[.,;?]?)$/.exec(word) ?? [];
  return [
    { isCode: false, text: before },
    { isCode: true, text: core },
    { isCode: false, text: after },
  ];
}

/** Two code spans that touched would run their backticks together and both come undone. */
function joinCode(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces.filter(({ text }) => text !== '')) {
    const last = joined.at(-1);
    if (last?.isCode && piece.isCode) last.text += piece.text;
    else joined.push({ ...piece });
  }
  return joined;
}

function escape(text: string): string {
  return text
    .replace(/[\\`*[\]~|$#]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

import { digest, isLesson, type MemoryRecord } from '@precedent/contracts';
import type { Entry } from '@precedent/search-index';
import { folderTag, GLOB, SHELF, symbolTag, termsOnShelf, typeTag } from './tags.js';
import { codeLines, inWords, ownWords, stemsOf, tailOf } from './text.js';

/** Raise this when what is indexed changes, here or in the terms: every scope then indexes itself again. */
export const DOCUMENT_FORMAT = 3;

/** Small models read about 256 tokens well, and prose and code must share them. */
const EMBEDDED_CHARACTERS = 600;
const PROSE_CHARACTERS = 2000;
export const CODE_LINES = 20;
/** Lines further from a comment would mostly slow keyword search down. */
const SEARCHED_LINES = 5;

/** A memory as search sees it. Names of people and our own boilerplate are left out. */
export interface Document {
  readonly kind: MemoryRecord['kind'];
  /** Whether it is found by what it says, as a rule is, and not only by the code that it was said of. */
  readonly stated: boolean;
  readonly lesson: boolean;
  readonly path: string;
  readonly symbol: string;
  readonly prose: string;
  /** The last lines of the code. */
  readonly lines: readonly string[];
}

export function memoryDocument(memory: MemoryRecord): Document {
  const said = saidIn(memory).filter(Boolean).join('\n');
  const lines = codeLines(memory.code ?? '', CODE_LINES).map(({ text }) => text);
  const lesson = isLesson(memory);
  const stated = lesson || lines.length === 0;
  return {
    kind: memory.kind,
    stated,
    lesson,
    path: plainPath(memory),
    symbol: memory.symbol ?? '',
    // A rule's examples are part of it, while a thread's blocks mostly repeat the code.
    prose: ((stated ? '' : ownWords(said)) || said).slice(0, PROSE_CHARACTERS),
    lines,
  };
}

/** From the repository's root, and empty for the root itself. */
export function plainPath({ path = '' }: Pick<MemoryRecord, 'path'>): string {
  return path.replace(/^\.?\/+|^\.$/, '');
}

function saidIn(memory: MemoryRecord): (string | undefined)[] {
  if (memory.kind === 'thread') return [memory.title, ...memory.comments.map(({ body }) => body)];
  const title = memory.title && memory.text.startsWith(memory.title) ? undefined : memory.title;
  if (memory.kind === 'change') return [title, memory.outcome, memory.text];
  return [title, memory.text, memory.kind === 'document' ? undefined : memory.reason];
}

/** What each of its vectors is made from. */
export function embeddedTexts({ stated, prose, lines, path }: Document): { text: string; path?: string } {
  const said = (stated ? ownWords(prose) || prose : prose).slice(0, EMBEDDED_CHARACTERS);
  return {
    text: stated ? said : `${said}\n${tailOf(lines)}`,
    path: (lines.length > 0 && inWords(path)) || undefined,
  };
}

/** Cheap enough to take of every memory in a scope. */
export function fingerprintOf(memory: MemoryRecord): string {
  const { kind, path, symbol, code } = memory;
  return digest([DOCUMENT_FORMAT, kind, path ?? '', symbol ?? '', code ?? '', saidIn(memory).join('\n')], 16);
}

/** Without its vectors. */
export function entryOf(memory: MemoryRecord): Entry {
  const document = memoryDocument(memory);
  return {
    id: memory.id,
    fingerprint: fingerprintOf(memory),
    terms: termsOf(document),
    tags: memoryTags(document),
  };
}

function termsOf({ kind, stated, path, symbol, prose, lines }: Document): string[] {
  const said = stemsOf(prose);
  return [
    ...said,
    ...stemsOf([path, symbol, ...lines.slice(-SEARCHED_LINES)].join('\n')),
    ...(stated ? termsOnShelf('stated', said) : []),
    ...(kind === 'rejection' ? termsOnShelf('rejection', said) : []),
  ];
}

function memoryTags({ kind, stated, lesson, path, symbol, lines }: Document): string[] {
  return [
    stated ? SHELF.stated : SHELF.discussed,
    ...(lesson ? [SHELF.lesson] : []),
    ...(kind === 'rejection' ? [SHELF.rejection] : []),
    ...(lines.length > 0 ? [typeTag(path), folderTag(path)] : []),
    ...(path && stated ? [`under:${fixedStart(path)}`] : []),
    ...(symbol ? [symbolTag(symbol)] : []),
  ];
}

/** The folders of a pattern before its first wildcard. */
function fixedStart(pattern: string): string {
  const parts = pattern.split('/').filter(Boolean);
  const wild = parts.findIndex((part) => GLOB.test(part));
  return parts.slice(0, wild < 0 ? undefined : wild).join('/');
}

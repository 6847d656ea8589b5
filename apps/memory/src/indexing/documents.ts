import { digest, type RecallQuery } from '@precedent/contracts';
import type { StoredMemory } from '../store/stored-memory.js';

/** Raise this when the texts below or the index's terms change: every scope then indexes itself again. */
export const DOCUMENT_FORMAT = 1;

/** Small models read about 256 tokens well, and prose and code must share them. */
const PROSE_CHARACTERS = 600;
const CODE_CHARACTERS = 400;

/** A memory or a query as search sees it. Names of people and our own boilerplate are left out. */
export interface Document {
  readonly path: string;
  readonly prose: string;
  readonly code: string;
}

export function memoryDocument(memory: StoredMemory): Document {
  if (memory.kind === 'rejection') {
    const { path, title, impact, symbol, quote } = memory.finding;
    return { path, prose: joinLines(title, memory.reason, impact), code: joinLines(symbol, quote) };
  }
  const said = memory.kind === 'rule' ? [memory.text] : memory.comments.map(({ body }) => body);
  return {
    path: memory.path ?? '',
    prose: joinLines(memory.title, ...said),
    code: codeOf(memory.code ?? ''),
  };
}

export function queryDocument({ path, symbol, hunk }: RecallQuery): Document {
  return { path, prose: '', code: joinLines(symbol, codeOf(hunk)) };
}

export function keywordText({ path, prose, code }: Document): string {
  return joinLines(path, prose, code);
}

export function denseText({ path, prose, code }: Document): string {
  const room = PROSE_CHARACTERS + CODE_CHARACTERS;
  const said = prose.slice(0, Math.max(PROSE_CHARACTERS, room - code.length));
  return joinLines(said, path, code.slice(0, room - said.length));
}

export function fingerprintOf({ path, prose, code }: Document): string {
  return digest([DOCUMENT_FORMAT, path, prose, code], 16);
}

/** Changed lines go first, since both searches read only the start of a long text. */
function codeOf(hunk: string): string {
  const lines = hunk.split('\n');
  const isChanged = (line: string): boolean => /^[+-]/.test(line);
  const changed = lines.filter(isChanged).map((line) => line.slice(1));
  return [...changed, ...lines.filter((line) => !isChanged(line))]
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

function joinLines(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

import type { Comment, KnownLesson, Lesson, Material, Memory, MemoryRecord } from '@precedent/contracts';
import { present } from '../store/present.js';
import { isRewordable, versionOf } from './rewording.js';

const TEXT_CHARACTERS = 6000;
const CODE_CHARACTERS = 1000;
const FUNCTION_CHARACTERS = 3000;

type Thread = Extract<MemoryRecord, { kind: 'thread' }>;

/** Without who said it, and cut to size. */
export function forModel(memory: MemoryRecord): Memory {
  const shown = present('-', memory);
  return {
    ...shown,
    text: startAndEnd(shown.text, TEXT_CHARACTERS),
    code: shown.code?.slice(-CODE_CHARACTERS).toWellFormed(),
    by: undefined,
    evidence: [],
    history: [],
  };
}

/** It quotes no file, so no `ignore` list bears on it. */
export function knownLesson(lesson: Lesson): KnownLesson {
  const words = { ...forModel(lesson), code: undefined, check: undefined };
  return { ...words, version: versionOf(lesson), isRewordable: isRewordable(lesson) };
}

/** Names become numbers, so that no lesson can hold one. A person has one number in all the threads of a batch. */
export function materialOf(batch: readonly MemoryRecord[]): Material[] {
  const names = batch
    .filter((memory) => memory.kind === 'thread')
    .flatMap(({ comments, author }) => [...comments.map((comment) => comment.author), author])
    .flatMap((name) => name?.toLowerCase() ?? []);
  const speakers = [...new Set(names)];
  return batch.map((memory) => {
    if (memory.kind !== 'thread') return forModel(memory);
    const { merged, missed } = memory;
    const [codeBefore, codeAfter] = [memory.codeBefore, memory.codeAfter].map(
      (code) => code && startAndEnd(code, FUNCTION_CHARACTERS),
    );
    return { ...forModel(withoutNames(memory, speakers)), merged, missed, codeBefore, codeAfter };
  });
}

/** About how much of a prompt it takes. */
export function charactersOf(memory: MemoryRecord): number {
  return materialOf([memory])
    .flatMap(({ title, text, reason, code, codeBefore, codeAfter }) => [
      title,
      text,
      reason,
      code,
      codeBefore,
      codeAfter,
    ])
    .join('').length;
}

function withoutNames(thread: Thread, speakers: readonly string[]): Thread {
  const speaker = (name: string): string => `Speaker ${speakers.indexOf(name.toLowerCase()) + 1}`;
  const labelOf = ({ author, isMaintainer }: Comment): string => {
    const isAuthor = author !== undefined && author.toLowerCase() === thread.author?.toLowerCase();
    const roles = [isAuthor && 'author', isMaintainer && 'maintainer'].filter(Boolean).join(', ');
    return `${author === undefined ? 'Somebody' : speaker(author)}${roles && ` (${roles})`}`;
  };
  // The longest first, since one name may be the start of another.
  const names = speakers.toSorted((a, b) => b.length - a.length);
  const unnamed = (text: string): string =>
    names.reduce(
      (rest, name) => rest.replace(new RegExp(`@${RegExp.escape(name)}(?![\\w-])`, 'gi'), speaker(name)),
      text,
    );
  return {
    ...thread,
    title: thread.title && unnamed(thread.title),
    comments: thread.comments.map((comment) => ({ author: labelOf(comment), body: unnamed(comment.body) })),
  };
}

function startAndEnd(text: string, characters: number): string {
  const half = characters / 2;
  return text.length > characters ? `${text.slice(0, half)} […] ${text.slice(-half)}`.toWellFormed() : text;
}

import { Injectable } from '@nestjs/common';
import { isLesson, type Lesson } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { memoryId } from './ids.js';
import { MemoryStore } from './memory.store.js';

export type Worded = Pick<Lesson, 'kind' | 'text' | 'path'>;

/** The id of a lesson that is born with these words. Spacing and a final full stop make no difference. */
export function wordingId({ kind, text, path }: Worded): string {
  return memoryId(kind, ['wording', path, text.replace(/\s+/g, ' ').trim().replace(/\.$/, '')]);
}

/** Finds a lesson by its words, also where its id came from an imported row or from words since edited. */
@Injectable()
export class WordingsStore {
  private readonly pointers: Collection<string>;

  constructor(
    private readonly store: MemoryStore,
    records: Records,
  ) {
    this.pointers = records.collection({ name: 'memory-wording', schema: z.string() });
  }

  async find(scope: string, worded: Worded): Promise<Lesson | undefined> {
    const wording = wordingId(worded);
    const pointer = await this.pointers.get([scope, wording]);
    const candidates = await this.store.getMany(scope, pointer ? [pointer, wording] : [wording]);
    return candidates.filter(isLesson).find((lesson) => wordingId(lesson) === wording);
  }

  async point(scope: string, lesson: Worded & { id: string }): Promise<void> {
    const wording = wordingId(lesson);
    if (wording !== lesson.id) await this.pointers.update([scope, wording], () => lesson.id);
  }

  async drop(scope: string, ids: ReadonlySet<string>): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.pointers.list([scope]))) {
      if (ids.has(value)) await this.pointers.delete(key);
    }
  }
}

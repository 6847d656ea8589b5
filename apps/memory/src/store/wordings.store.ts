import { Injectable } from '@nestjs/common';
import { isLesson, shelfOf, type Lesson } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { memoryId } from './ids.js';
import { LessonsCache } from './lessons-cache.service.js';
import { MemoryStore } from './memory.store.js';

export type Worded = Pick<Lesson, 'kind' | 'text' | 'path'>;

/** The id of a lesson that is born with these words. Spacing and a final full stop make no difference. */
export function wordingId({ kind, text, path }: Worded): string {
  return memoryId(kind, ['wording', path, text.replace(/\s+/g, ' ').trim().replace(/\.$/, '')]);
}

/** Equal for two lessons that say the same in the same words. Case matters only to a text that is about it. */
export function wordingKey({ kind, text, path }: Worded): string {
  const plain = text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[.。]$/, '');
  return JSON.stringify([shelfOf(kind), path, isAboutCase(plain) ? plain : plain.toLowerCase()]);
}

/** Such as "Write userId, not userID". A first letter may differ only because a sentence begins. */
function isAboutCase(text: string): boolean {
  const spellings = Map.groupBy(text.match(/\p{L}+/gu) ?? [], (word) => word.toLowerCase());
  return spellings.values().some((same) => new Set(same.map((word) => word.slice(1))).size > 1);
}

/** Finds a lesson by its words, also where its id came from an imported row or from words since edited. */
@Injectable()
export class WordingsStore {
  private readonly pointers: Collection<string>;
  private readonly byKey: (scope: string) => Promise<Map<string, Lesson[]>>;

  constructor(
    private readonly store: MemoryStore,
    lessons: LessonsCache,
    records: Records,
  ) {
    this.byKey = lessons.view((all) => Map.groupBy(all, wordingKey));
    this.pointers = records.collection({ name: 'memory-wording', schema: z.string() });
  }

  async find(scope: string, worded: Worded): Promise<Lesson | undefined> {
    const wording = wordingId(worded);
    const pointer = await this.pointers.get([scope, wording]);
    const candidates = await this.store.getMany(scope, pointer ? [pointer, wording] : [wording]);
    const exact = candidates.filter(isLesson).find((lesson) => wordingId(lesson) === wording);
    if (exact) return exact;
    const alike = (await this.byKey(scope)).get(wordingKey(worded));
    return alike?.find(({ status }) => status === 'active') ?? alike?.[0];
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

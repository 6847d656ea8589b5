import { Injectable } from '@nestjs/common';
import {
  isLesson,
  MEMORY_MIGRATIONS,
  MemoryRecord,
  PrecedentError,
  SHELVES,
  type Lesson,
  type MemoryStatus,
  type Outcome,
  type Rejection,
} from '@precedent/contracts';
import { Records, type Collection, type Key, type RecordKind } from '@precedent/records';
import { applied, type Draft } from './draft.js';
import { importedIds, partIds, verdictId } from './ids.js';
import { isVerdict, type VerdictRecord } from './verdict-record.js';

const keyOf = (scope: string, id: string): Key => [scope, id.charAt(0), id];

export const MEMORIES: RecordKind<MemoryRecord> = {
  name: 'memory',
  schema: MemoryRecord,
  migrations: MEMORY_MIGRATIONS,
};

/** The memories in the records. Change them through `MemoryWriter`, which also tells the index. */
@Injectable()
export class MemoryStore {
  private readonly memories: Collection<MemoryRecord>;

  constructor(records: Records) {
    this.memories = records.collection(MEMORIES);
  }

  get(scope: string, id: string): Promise<MemoryRecord | undefined> {
    return this.memories.get(keyOf(scope, id));
  }

  /** Leaves out ids that name nothing. */
  async getMany(scope: string, ids: readonly string[]): Promise<MemoryRecord[]> {
    const found = await this.memories.getMany(ids.map((id) => keyOf(scope, id)));
    return found.filter((memory) => memory !== undefined);
  }

  /** By its id, or that of a row that it was imported from. Fails with `not-found`. */
  async find(scope: string, name: string): Promise<MemoryRecord> {
    const ids = [name, ...importedIds(name)];
    const memory =
      (await this.getMany(scope, ids))[0] ??
      (await this.lessons(scope)).find(({ evidence }) => evidence.some(({ sourceId }) => sourceId === name));
    if (memory) return memory;
    throw new PrecedentError(
      'not-found',
      `There is no memory ${JSON.stringify(name)} in scope ${JSON.stringify(scope)}; "precedent memory list" shows the ids.`,
    );
  }

  /** As `find`, followed by the other units where it is a change. */
  async findWhole(scope: string, name: string): Promise<[MemoryRecord, ...MemoryRecord[]]> {
    const memory = await this.find(scope, name);
    if (memory.kind !== 'change') return [memory];
    const first = memory.partOf ?? memory.id;
    return [
      memory,
      ...(await this.getMany(
        scope,
        [first, ...partIds(first)].filter((id) => id !== memory.id),
      )),
    ];
  }

  /** What stands for a memory today, following it through these statuses. */
  async follow(scope: string, id: string, ...through: MemoryStatus[]): Promise<MemoryRecord | undefined> {
    const seen = new Set([id]);
    let memory = await this.get(scope, id);
    while (memory?.replacedBy && through.includes(memory.status) && !seen.has(memory.replacedBy)) {
      seen.add(memory.replacedBy);
      memory = await this.get(scope, memory.replacedBy);
    }
    return memory;
  }

  all(scope: string): Promise<MemoryRecord[]> {
    return this.under([scope]);
  }

  /** Reads every memory there is. */
  async scopes(): Promise<Set<string>> {
    return new Set(await Array.fromAsync(this.memories.list(), ({ key }) => key[0] ?? ''));
  }

  /** Of every status, rejections among them. */
  async lessons(scope: string): Promise<Lesson[]> {
    const shelves = await Promise.all(
      [SHELVES.lessons, SHELVES.rejections].map((shelf) => this.under([scope, shelf])),
    );
    return shelves.flat().filter(isLesson);
  }

  /** Those in force. */
  async rejections(scope: string): Promise<Rejection[]> {
    const shelf = await this.under([scope, SHELVES.rejections]);
    return shelf.filter((memory) => memory.kind === 'rejection').filter(({ status }) => status === 'active');
  }

  /** The verdict that stands on a finding. */
  async verdictOn(scope: string, findingId: string): Promise<VerdictRecord | undefined> {
    const ids = [verdictId('rejection', findingId), verdictId('acceptance', findingId)];
    return (await this.getMany(scope, ids)).filter(isVerdict).find(({ status }) => status === 'active');
  }

  async save(scope: string, draft: Draft): Promise<Outcome> {
    const at = new Date().toISOString();
    let outcome: Outcome = 'unchanged';
    await this.memories.update(keyOf(scope, draft.id), (current) => {
      const next = applied(draft, current, at);
      outcome = next === current ? 'unchanged' : current ? 'updated' : 'added';
      return next;
    });
    return outcome;
  }

  delete(scope: string, id: string): Promise<void> {
    return this.memories.delete(keyOf(scope, id));
  }

  private under(prefix: Key): Promise<MemoryRecord[]> {
    return Array.fromAsync(this.memories.list(prefix), ({ value }) => value);
  }
}

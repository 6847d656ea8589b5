import { setTimeout as sleep } from 'node:timers/promises';
import { PrecedentError } from '@precedent/contracts';
import { fromStored, nameOf, refuseNewer, toStored } from './format.js';
import { Records, type Collection, type Key, type RecordKind } from './records.js';
import type { Slot, Store } from './store.js';
import { Turns } from './turns.js';

const MAX_ATTEMPTS = 100;

/** Everything that must be the same on every store: schemas, formats and compare-and-set. */
export class StoreRecords extends Records {
  private readonly turns = new Turns();
  private closing: Promise<void> | undefined;

  constructor(private readonly store: Store) {
    super();
  }

  collection<T>(kind: RecordKind<T>): Collection<T> {
    if (!/^[a-z][a-z-]*$/.test(kind.name)) {
      throw new Error(`The record kind "${kind.name}" must be named with lower-case letters and hyphens.`);
    }
    return new StoreCollection(this.store, this.turns, kind);
  }

  compact(): Promise<void> {
    return this.store.compact();
  }

  close(): Promise<void> {
    return (this.closing ??= this.store.close());
  }
}

class StoreCollection<T> implements Collection<T> {
  constructor(
    private readonly store: Store,
    private readonly turns: Turns,
    private readonly kind: RecordKind<T>,
  ) {}

  async get(key: Key): Promise<T | undefined> {
    const { stored } = await this.store.read(this.kind.name, key);
    return stored && fromStored(this.kind, key, stored);
  }

  getMany(keys: readonly Key[]): Promise<(T | undefined)[]> {
    return Promise.all(keys.map((key) => this.get(key)));
  }

  async put(key: Key, value: T): Promise<void> {
    const next = toStored(this.kind, key, value);
    for await (const slot of this.attempts(key)) {
      if (slot.stored) refuseNewer(this.kind, key, slot.stored);
      if (await slot.replace(next)) return;
    }
    throw this.contended(key);
  }

  async update<R extends T | undefined>(key: Key, change: (current: T | undefined) => R): Promise<R> {
    for await (const slot of this.attempts(key)) {
      const current = slot.stored && fromStored(this.kind, key, slot.stored);
      const next = change(current);
      if (next === undefined || next === current) return next;
      if (await slot.replace(toStored<T>(this.kind, key, next))) return next;
    }
    throw this.contended(key);
  }

  async delete(key: Key): Promise<void> {
    await this.store.delete(this.kind.name, key);
  }

  async *list(prefix: Key = []): AsyncIterable<{ key: Key; value: T }> {
    for await (const { key, ...stored } of this.store.scan(this.kind.name, prefix)) {
      yield { key, value: fromStored(this.kind, key, stored) };
    }
  }

  /**
   * Reads the key afresh for each attempt. Those of one process that lose the first go on in turn, or hundreds
   * would undo each other's work. The random, growing pause keeps processes from colliding again.
   */
  private async *attempts(key: Key): AsyncIterable<Slot> {
    yield await this.store.read(this.kind.name, key);
    using held = new DisposableStack();
    held.use(await this.turns.take(JSON.stringify([this.kind.name, key])));
    for (let attempt = 1; attempt < MAX_ATTEMPTS; attempt++) {
      yield await this.store.read(this.kind.name, key);
      await sleep(Math.random() * Math.min(2 ** attempt, 250));
    }
  }

  private contended(key: Key): PrecedentError {
    return new PrecedentError(
      'conflict',
      `Other writers kept changing ${nameOf(this.kind, key)}. Try again.`,
    );
  }
}

import {
  LEASES,
  toStored,
  type Key,
  type KeyLister,
  type RawRecord,
  type RecordKind,
  type WholeStore,
} from '@precedent/records';
import { allServices } from '../../all-services.js';

/** A kind that no service lists is copied as it is, so a new one is backed up by default. */
export const KINDS: readonly RecordKind<unknown>[] = [
  LEASES,
  ...allServices().flatMap(({ recordKinds = [] }) => recordKinds),
];

function namesOf(rule: RecordKind<unknown>['backup']): string[] {
  return KINDS.filter(({ backup }) => backup === rule).map(({ name }) => name);
}

export const LOCAL = namesOf('local');
export const NOT_BACKED_UP = [...namesOf('transient'), ...LOCAL];

/** The kinds that somebody would miss. A store with none of them counts as empty. */
export async function contentsOf(store: WholeStore): Promise<string[]> {
  const dispensable = [...NOT_BACKED_UP, ...namesOf('bookkeeping')];
  return (await store.kinds()).filter((kind) => !dispensable.includes(kind));
}

/** Collects a backup's keys as it is read. Only those of the listed kinds, since a backup can be large. */
export class BackupKeys implements KeyLister {
  private readonly byKind = new Map<string, Key[]>(KINDS.map(({ name }) => [name, []]));

  add({ kind, key }: RawRecord): void {
    this.byKind.get(kind)?.push(key);
  }

  keys(kind: string): Promise<Key[]> {
    return Promise.resolve(this.byKind.get(kind) ?? []);
  }
}

export async function restoreWarnings(backup: KeyLister, store: KeyLister): Promise<string[]> {
  const warnings: string[] = [];
  for (const kind of KINDS) warnings.push(...((await kind.restoreWarnings?.(backup, store)) ?? []));
  return warnings;
}

/** The backup's records, with new ones in place of each kind that is renewed. */
export async function* renewed(
  records: AsyncIterable<RawRecord>,
  backup: KeyLister,
): AsyncIterable<RawRecord> {
  const replaced = new Set(KINDS.filter((kind) => kind.renew !== undefined).map(({ name }) => name));
  for await (const record of records) if (!replaced.has(record.kind)) yield record;
  for (const kind of KINDS) {
    for (const { key, value } of kind.renew?.(await backup.keys(kind.name)) ?? [])
      yield { kind: kind.name, key, ...toStored(kind, key, value) };
  }
}

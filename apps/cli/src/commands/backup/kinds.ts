import { randomUUID } from 'node:crypto';
import type { RawRecord, WholeStore } from '@precedent/records';

// A kind that is not named here is copied as it is, so a new one is backed up without anybody asking.

/** Work under way, and sign-ins. Later, or elsewhere, they would block work, repeat it or undo a sign-out. */
const PASSING = [
  'console-run',
  'console-session',
  'leases',
  'model-calls',
  'patch',
  'patch-part',
  'review-answers',
  'review-outages',
  'reviews-under-way',
  'sign-in-link',
  'slack-debts',
];

/** True of one installation, which keeps its own: a copy must not share the original's Qdrant collection. */
export const LOCAL = ['console-address', 'index-owner'];

export const NOT_BACKED_UP = [...PASSING, ...LOCAL, 'cache-epochs'];

/** What a server writes unasked, on a store that has just been lost as on any other. */
const BOOKKEEPING = ['checkouts', 'memory-moves', 'review-index', 'watched-repositories'];

/** The kinds that somebody would miss. A store with none of them counts as empty. */
export async function contentsOf(store: WholeStore): Promise<string[]> {
  return (await store.kinds()).filter((kind) => ![...NOT_BACKED_UP, ...BOOKKEEPING].includes(kind));
}

/** The records, with new values in those by which the target's index and cache would pass for current. */
export async function* renewed(records: AsyncIterable<RawRecord>): AsyncIterable<RawRecord> {
  for await (const record of records) {
    yield record.kind === 'memory-ledger'
      ? { ...record, format: 1, json: JSON.stringify({ revision: randomUUID(), writers: [] }) }
      : record;
  }
  yield { kind: 'cache-epochs', key: ['all'], format: 1, json: String(Date.now()) };
}

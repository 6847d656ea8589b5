import { randomUUID } from 'node:crypto';
import type { RawRecord } from '@precedent/records';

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
  'sign-in-link',
  'slack-debts',
];

/** True of one installation, which keeps its own: a copy must not share the original's Qdrant collection. */
export const LOCAL = ['console-address', 'index-owner'];

export const NOT_BACKED_UP = [...PASSING, ...LOCAL, 'cache-epochs'];

/** The records, with new values in those by which the target's index and cache would pass for current. */
export async function* renewed(records: AsyncIterable<RawRecord>): AsyncIterable<RawRecord> {
  for await (const record of records) {
    yield record.kind === 'memory-ledger'
      ? { ...record, format: 1, json: JSON.stringify({ revision: randomUUID(), writers: [] }) }
      : record;
  }
  yield { kind: 'cache-epochs', key: ['all'], format: 1, json: String(Date.now()) };
}

import { connectNats } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { PrecedentError } from '@precedent/contracts';
import { openWholeJetStream, openWholeSqlite, type RawRecord, type WholeStore } from '@precedent/records';
import type { Context } from '../../context.js';

export interface Options {
  readonly format: 'text' | 'json';
}

/** Runs `work` on the records in NATS where NATS_URL is set, and else on the data folder's. */
export async function withStore<T>(context: Context, work: (store: WholeStore) => Promise<T>): Promise<T> {
  if (context.isRemote) {
    throw new PrecedentError(
      'invalid-input',
      "This works on the stores, not through the API. Unset PRECEDENT_URL, and run it with the server's PRECEDENT_HOME or NATS_URL.",
    );
  }
  const { home, natsUrl } = context.settings;
  const store = natsUrl ? await openWholeJetStream(await connectNats(natsUrl)) : openWholeSqlite(home);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Never the URL, which may hold a password. */
export const placeOf = ({ home, natsUrl }: Settings): string => (natsUrl ? 'NATS' : home);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Counts records by kind as they pass. */
export class Tally {
  private readonly kinds = new Map<string, number>();

  add({ kind }: RawRecord): void {
    this.kinds.set(kind, (this.kinds.get(kind) ?? 0) + 1);
  }

  get summary(): { records: number; kinds: Record<string, number> } {
    return {
      records: this.kinds.values().reduce((sum, count) => sum + count, 0),
      kinds: Object.fromEntries(this.kinds),
    };
  }
}

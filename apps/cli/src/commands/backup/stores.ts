import { connectNats } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { messageOf, PrecedentError } from '@precedent/contracts';
import { openWholeJetStream, openWholeSqlite, type RawRecord, type WholeStore } from '@precedent/records';
import { z } from 'zod';
import type { Context } from '../../context.js';

const SystemError = z.object({ syscall: z.string() });

export interface Options {
  readonly format: 'text' | 'json';
}

/** The settings that name the stores, for a command that has no other way to them. */
export function storeSettings(context: Context): Settings {
  if (!context.isRemote) return context.settings;
  throw new PrecedentError(
    'invalid-input',
    "This works on the stores, not through the API. Unset PRECEDENT_URL, and run it with the server's PRECEDENT_HOME or NATS_URL.",
  );
}

/** Runs `work` on the records in NATS where NATS_URL is set, and else on the data folder's. */
export async function withStore<T>(
  { home, natsUrl }: Settings,
  work: (store: WholeStore) => Promise<T>,
  options: { readonly onlyReads?: boolean } = {},
): Promise<T> {
  const store = natsUrl
    ? await openWholeJetStream(await connectNats(natsUrl))
    : openWholeSqlite(home, options);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Gives the system's own errors, such as a full disk, their place and a next step. */
export function explainingWrites(place: string): (error: unknown) => never {
  return (error) => {
    if (!SystemError.safeParse(error).success) throw error;
    const message = `Cannot write ${place} (${messageOf(error)}). Nothing was changed. Mend that and try again.`;
    throw new PrecedentError('unavailable', message, { cause: error });
  };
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

import type { Collection, Records } from '@precedent/records';
import { z } from 'zod';

/** The ledger has one small record for each scope that has ever held a memory, so none of those need be read. */
export class KnownScopes {
  private readonly ledger: Collection<unknown>;

  constructor(records: Records) {
    this.ledger = records.collection({ name: 'memory-ledger', schema: z.unknown() });
  }

  all(): Promise<string[]> {
    return Array.fromAsync(this.ledger.list(), ({ key }) => key[0] ?? '');
  }
}

import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { FactoryProvider } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { Records, type RecordKind } from '@precedent/records';
import { QdrantIndex, SearchIndex, SqliteIndex } from '@precedent/search-index';
import { z } from 'zod';
import { ObservedIndex } from './observed-index.js';

export const indexProvider: FactoryProvider<SearchIndex> = {
  provide: SearchIndex,
  inject: [Settings, Records],
  useFactory: async ({ home, qdrant }: Settings, records: Records) =>
    new ObservedIndex(
      qdrant ? new QdrantIndex(qdrant, await ownerOf(records)) : new SqliteIndex(join(home, 'index')),
    ),
};

export const INDEX_OWNER: RecordKind<{ id: string }> = {
  name: 'index-owner',
  schema: z.object({ id: z.string() }),
  backup: 'local',
};

/**
 * Mending removes every entry that the records lack. So the collection is named by an id kept in those records,
 * and a command with a data folder of its own cannot reach a cluster's entries, whatever its QDRANT_URL.
 */
async function ownerOf(records: Records): Promise<string> {
  const fresh = { id: randomBytes(8).toString('hex') };
  const owners = records.collection(INDEX_OWNER);
  return (await owners.update(['qdrant'], (known) => known ?? fresh)).id;
}

import { join } from 'node:path';
import type { Cache } from './cache.js';
import { RedisStore, type RedisAddress } from './redis-store.js';
import { SqliteStore } from './sqlite-store.js';
import { StoreCache } from './store-cache.js';

const MAX_FILE_BYTES = 256 * 1024 * 1024;

// Neither touches its store before the first call.

export function openSqliteCache(home: string, maxBytes = MAX_FILE_BYTES): Cache {
  return new StoreCache(new SqliteStore(join(home, 'cache.db'), maxBytes));
}

export function openRedisCache(address: RedisAddress): Cache {
  return new StoreCache(new RedisStore(address));
}

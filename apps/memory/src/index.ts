import type { ServiceDefinition } from '@precedent/service';
import { FORGOTTEN_MEMORIES, FORGOTTEN_PEOPLE } from './forgetting/tombstones.store.js';
import { INDEX_OWNER } from './indexing/index.provider.js';
import { MemoryModule } from './memory.module.js';
import { MEMORIES } from './store/memory.store.js';
import { CHECKOUTS, MOVES } from './store/moves.store.js';
import { REVISIONS } from './store/scope-revisions.store.js';

export const memory: ServiceDefinition = {
  name: 'memory',
  module: MemoryModule,
  recordKinds: [INDEX_OWNER, CHECKOUTS, MOVES, REVISIONS, MEMORIES, FORGOTTEN_MEMORIES, FORGOTTEN_PEOPLE],
};

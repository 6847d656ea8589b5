import { Module } from '@nestjs/common';
import { CacheController } from './cache.controller.js';
import { EntryStore } from './entries.store.js';
import { NearMatcher } from './near/near-matcher.service.js';

@Module({ controllers: [CacheController], providers: [EntryStore, NearMatcher] })
export class CacheModule {}

import { Module } from '@nestjs/common';
import { CheckListService } from './checks/check-list.service.js';
import { ChecksController } from './checks/checks.controller.js';
import { ChecksService } from './checks/checks.service.js';
import { AdoptedMemories } from './committed/adopted-memories.service.js';
import { CommittedCopies } from './committed/committed-copies.service.js';
import { CommittedMemory } from './committed/committed-memory.service.js';
import { BrowsingController } from './curation/browsing.controller.js';
import { CurationController } from './curation/curation.controller.js';
import { LessonsByKind } from './curation/lessons-by-kind.service.js';
import { ReadingController } from './curation/reading.controller.js';
import { ReadingService } from './curation/reading.service.js';
import { DiagnosisController } from './diagnosis.controller.js';
import { BacklogService } from './distil/backlog.service.js';
import { CheckTasksService } from './distil/check-tasks.service.js';
import { DistilController } from './distil/distil.controller.js';
import { MaterialService } from './distil/material.service.js';
import { RelationsService } from './distil/relations.service.js';
import { TopicsService } from './distil/topics.service.js';
import { DocumentsController } from './documents/documents.controller.js';
import { DocumentsService } from './documents/documents.service.js';
import { Embedder } from './embedding/embedder.service.js';
import { EmbeddingController } from './embedding/embedding.controller.js';
import { QuickEmbedder } from './embedding/quick-embedder.service.js';
import { ForgettingController } from './forgetting/forgetting.controller.js';
import { ForgettingService } from './forgetting/forgetting.service.js';
import { TombstonesStore } from './forgetting/tombstones.store.js';
import { TracesService } from './forgetting/traces.service.js';
import { indexProvider } from './indexing/index.provider.js';
import { Indexer } from './indexing/indexer.service.js';
import { ReindexController } from './indexing/reindex.controller.js';
import { LifeCycleService } from './life-cycle/life-cycle.service.js';
import { MovingController } from './moving/moving.controller.js';
import { MovingService } from './moving/moving.service.js';
import { OutdatedController } from './outdated/outdated.controller.js';
import { AuthorPatternsService } from './people/author-patterns.service.js';
import { PeopleController } from './people/people.controller.js';
import { PlaybookController } from './playbook/playbook.controller.js';
import { QueryCache } from './recall/query-cache.js';
import { RecallController } from './recall/recall.controller.js';
import { RecallService } from './recall/recall.service.js';
import { SearchService } from './recall/search.service.js';
import { CommittedMemoryController } from './retain/committed-memory.controller.js';
import { RetainService } from './retain/retain.service.js';
import { RulebookController } from './rulebook/rulebook.controller.js';
import { RulebookService } from './rulebook/rulebook.service.js';
import { SamenessService } from './sameness/sameness.service.js';
import { MutedMemories } from './scopes/muted-memories.service.js';
import { ScopeSettingsStore } from './scopes/scope-settings.store.js';
import { SharingService } from './scopes/sharing.service.js';
import { ScreeningController } from './screening/screening.controller.js';
import { ScreeningService } from './screening/screening.service.js';
import { LessonsCache } from './store/lessons-cache.service.js';
import { MemoryStore } from './store/memory.store.js';
import { MovesStore } from './store/moves.store.js';
import { ScopeRevisionsStore } from './store/scope-revisions.store.js';
import { WordingsStore } from './store/wordings.store.js';
import { VerdictEffects } from './verdicts/effects.service.js';
import { VerdictController } from './verdicts/verdict.controller.js';
import { VerdictService } from './verdicts/verdict.service.js';
import { MemoryWriter } from './writing/memory.writer.js';

@Module({
  controllers: [
    BrowsingController,
    ChecksController,
    CommittedMemoryController,
    CurationController,
    DiagnosisController,
    DistilController,
    DocumentsController,
    EmbeddingController,
    ForgettingController,
    MovingController,
    OutdatedController,
    PeopleController,
    PlaybookController,
    ReadingController,
    RecallController,
    ReindexController,
    RulebookController,
    ScreeningController,
    VerdictController,
  ],
  providers: [
    AdoptedMemories,
    indexProvider,
    AuthorPatternsService,
    BacklogService,
    CheckListService,
    CheckTasksService,
    ChecksService,
    CommittedCopies,
    CommittedMemory,
    DocumentsService,
    Embedder,
    ForgettingService,
    Indexer,
    LessonsByKind,
    LessonsCache,
    LifeCycleService,
    MaterialService,
    MemoryStore,
    MemoryWriter,
    MovesStore,
    MovingService,
    MutedMemories,
    QueryCache,
    QuickEmbedder,
    ReadingService,
    RecallService,
    RelationsService,
    TopicsService,
    RetainService,
    RulebookService,
    SamenessService,
    ScopeRevisionsStore,
    ScopeSettingsStore,
    ScreeningService,
    SearchService,
    SharingService,
    TombstonesStore,
    TracesService,
    VerdictEffects,
    VerdictService,
    WordingsStore,
  ],
})
export class MemoryModule {}

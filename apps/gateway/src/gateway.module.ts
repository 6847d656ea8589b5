import { Module } from '@nestjs/common';
import { BrowsingController } from './browsing/browsing.controller.js';
import { Changes } from './changes.service.js';
import { DocumentsController } from './documents/documents.controller.js';
import { EvaluationController } from './evaluation/evaluation.controller.js';
import { Remarks } from './evaluation/remarks.service.js';
import { HistoryController } from './history/history.controller.js';
import { Tips } from './history/tips.service.js';
import { Hosts } from './hosts/hosts.service.js';
import { LocalChanges } from './local/local-changes.service.js';
import { Mirrors } from './mirrors/mirrors.service.js';
import { OpeningController } from './opening.controller.js';
import { HostedBases } from './patch/overlay/hosted-bases.service.js';
import { OverlayBuilder } from './patch/overlay/overlay-builder.service.js';
import { OverlayController } from './patch/overlay/overlay.controller.js';
import { PatchConfigs } from './patch/patch-configs.service.js';
import { Patches } from './patch/patches.service.js';
import { PostingController } from './posting/posting.controller.js';
import { ReviewPoster } from './posting/review-poster.service.js';
import { FinishedThreads } from './pulls/finished-threads.service.js';
import { PullChanges } from './pulls/pull-changes.service.js';
import { PullLeases } from './pulls/pull-leases.service.js';
import { PullsController } from './pulls/pulls.controller.js';
import { RecentReads } from './pulls/recent-reads.js';
import { Teachers } from './pulls/teachers.service.js';
import { ThreadCode } from './pulls/thread-code.service.js';
import { ReadingController } from './reading.controller.js';
import { TracingController } from './tracing/tracing.controller.js';
import { RulesController } from './rules/rules.controller.js';

@Module({
  controllers: [
    BrowsingController,
    DocumentsController,
    EvaluationController,
    HistoryController,
    OpeningController,
    OverlayController,
    PostingController,
    PullsController,
    ReadingController,
    TracingController,
    RulesController,
  ],
  providers: [
    Changes,
    FinishedThreads,
    HostedBases,
    Hosts,
    LocalChanges,
    Mirrors,
    OverlayBuilder,
    PatchConfigs,
    Patches,
    PullChanges,
    PullLeases,
    RecentReads,
    Remarks,
    ReviewPoster,
    Teachers,
    ThreadCode,
    Tips,
  ],
})
export class GatewayModule {}

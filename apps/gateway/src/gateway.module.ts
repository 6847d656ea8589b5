import { Module } from '@nestjs/common';
import { Changes } from './changes.service.js';
import { Documents } from './documents/documents.service.js';
import { HistoryController } from './history/history.controller.js';
import { MiningController } from './history/mining.controller.js';
import { Tips } from './history/tips.service.js';
import { Hosts } from './hosts/hosts.service.js';
import { Backfill } from './learning/backfill.service.js';
import { Conversation } from './learning/conversation.service.js';
import { Distilling } from './learning/distilling.service.js';
import { LearningController } from './learning/learning.controller.js';
import { Outcomes } from './learning/outcomes.service.js';
import { Teachers } from './learning/teachers.service.js';
import { ThreadKeeper } from './learning/thread-keeper.service.js';
import { Verdicts } from './learning/verdicts.service.js';
import { Visibility } from './learning/visibility.service.js';
import { LocalChanges } from './local/local-changes.service.js';
import { Mirrors } from './mirrors/mirrors.service.js';
import { OpeningController } from './opening.controller.js';
import { HostedBases } from './patch/overlay/hosted-bases.service.js';
import { OverlayBuilder } from './patch/overlay/overlay-builder.service.js';
import { OverlayController } from './patch/overlay/overlay.controller.js';
import { PatchConfigs } from './patch/patch-configs.service.js';
import { Patches } from './patch/patches.service.js';
import { Publisher } from './posting/publisher.service.js';
import { BrowsingController } from './pulls/browsing.controller.js';
import { Looks } from './pulls/looks.js';
import { PullChanges } from './pulls/pull-changes.service.js';
import { PullStates } from './pulls/pull-state.store.js';
import { PullsController } from './pulls/pulls.controller.js';
import { Reconciler } from './pulls/reconciler.service.js';
import { ReadingController } from './reading.controller.js';
import { Sweep } from './sweep/sweep.service.js';
import { Watchlist } from './sweep/watchlist.store.js';

@Module({
  controllers: [
    BrowsingController,
    HistoryController,
    LearningController,
    MiningController,
    OpeningController,
    OverlayController,
    PullsController,
    ReadingController,
  ],
  providers: [
    Backfill,
    Changes,
    Conversation,
    Distilling,
    Documents,
    HostedBases,
    Hosts,
    LocalChanges,
    Looks,
    Mirrors,
    Outcomes,
    OverlayBuilder,
    PatchConfigs,
    Patches,
    Publisher,
    PullChanges,
    PullStates,
    Reconciler,
    Sweep,
    Teachers,
    ThreadKeeper,
    Tips,
    Verdicts,
    Visibility,
    Watchlist,
  ],
})
export class GatewayModule {}

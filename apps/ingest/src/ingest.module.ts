import { Module } from '@nestjs/common';
import { InboxController } from './slack/inbox.controller.js';
import { Inbox } from './slack/inbox.service.js';
import { Intake } from './slack/intake.service.js';
import { SlackController } from './slack/slack.controller.js';
import { SocketMode } from './slack/socket-mode.service.js';
import { DeliveryStore } from './webhooks/delivery-store.service.js';
import { DeliveryMetrics } from './webhooks/delivery-metrics.service.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';

@Module({
  // Slack's route comes first, or it would be taken for the name of a code host.
  controllers: [SlackController, WebhooksController, InboxController],
  providers: [DeliveryStore, DeliveryMetrics, Inbox, Intake, SocketMode],
})
export class IngestModule {}

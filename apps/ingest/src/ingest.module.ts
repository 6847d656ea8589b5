import { Module } from '@nestjs/common';
import { Hints } from './webhooks/hints.service.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';

@Module({ controllers: [WebhooksController], providers: [Hints] })
export class IngestModule {}

import type { IncomingMessage, ServerResponse } from 'node:http';
import { Controller, NotFoundException, Param, Post, Req, Res } from '@nestjs/common';
import { Settings, type HostSettings } from '@precedent/config';
import { hostNamed, type HostDefinition } from '@precedent/hosts';
import { answer } from './body.js';
import { readDelivery } from './delivery.js';
import { DeliveryStore } from './delivery-store.service.js';
import { STATUS } from './outcome.js';
import { SENDERS, DeliveryMetrics, type Result } from './delivery-metrics.service.js';

@Controller('webhooks')
export class WebhooksController {
  private readonly secrets: HostSettings['webhookSecrets'];

  constructor(
    private readonly deliveries: DeliveryStore,
    private readonly metrics: DeliveryMetrics,
    settings: Settings,
  ) {
    this.secrets = settings.hosts.webhookSecrets;
  }

  @Post(':host')
  async receive(
    @Param('host') name: string,
    @Req() request: IncomingMessage,
    @Res() response: ServerResponse,
  ): Promise<void> {
    const host = hostNamed(name);
    if (!host) throw new NotFoundException(`The path must end in one of: ${SENDERS.join(', ')}.`);
    const { outcome, message } = await this.metrics.count(name, () => this.take(host, request));
    answer(response, STATUS[outcome], { outcome, message });
  }

  private async take({ name, webhook }: HostDefinition, request: IncomingMessage): Promise<Result> {
    const delivery = await readDelivery(request, webhook, this.secrets.get(name));
    return delivery
      ? { outcome: await this.deliveries.store(delivery), pull: delivery.pull }
      : { outcome: 'ignored' };
  }
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import { Controller, NotFoundException, Param, Post, Req, Res } from '@nestjs/common';
import { Settings, type HostSettings } from '@precedent/config';
import { HostName, type PullRef } from '@precedent/contracts';
import { inSpan, log } from '@precedent/telemetry';
import { Counter, Registry } from '@prometheus-io/client';
import { readDelivery } from './delivery.js';
import { Hints } from './hints.service.js';
import { HOSTS } from './hosts/index.js';
import { Refusal, STATUS, type Outcome } from './outcome.js';

interface Result {
  readonly outcome: Outcome;
  readonly pull?: PullRef;
  readonly message?: string;
}

@Controller('webhooks')
export class WebhooksController {
  private readonly secrets: HostSettings['webhookSecrets'];
  private readonly received: Counter<'host' | 'outcome'>;

  constructor(
    private readonly hints: Hints,
    settings: Settings,
    metrics: Registry,
  ) {
    this.secrets = settings.hosts.webhookSecrets;
    this.received = new Counter({
      name: 'precedent_webhooks_total',
      help: 'Webhook deliveries, by host and by what became of them.',
      labelNames: ['host', 'outcome'],
      registers: [metrics],
    });
    // A series that starts at 1 shows no increase, and an alert would miss it.
    for (const host of HostName.options) {
      for (const outcome of Object.keys(STATUS)) this.received.inc({ host, outcome }, 0);
    }
  }

  @Post(':host')
  async receive(
    @Param('host') name: string,
    @Req() request: IncomingMessage,
    @Res() response: ServerResponse,
  ): Promise<void> {
    const { data: host } = HostName.safeParse(name);
    if (!host) throw new NotFoundException(`The path must end in one of: ${HostName.options.join(', ')}.`);
    await inSpan('webhook', { 'precedent.service': 'ingest', 'precedent.host': host }, async (span) => {
      const { outcome, pull, message } = await this.take(host, request);
      span.setAttribute('precedent.outcome', outcome);
      this.received.inc({ host, outcome });
      log[message ? 'warn' : pull ? 'info' : 'debug']({ host, outcome, pull, reason: message }, 'Webhook');
      response.writeHead(STATUS[outcome], { 'content-type': 'application/json' });
      response.end(JSON.stringify({ outcome, message }));
      // What is left of a refused body is dropped. Hanging up instead could cost the sender our answer.
      request.resume();
    });
  }

  private async take(host: HostName, request: IncomingMessage): Promise<Result> {
    try {
      const delivery = await readDelivery(request, HOSTS[host], this.secrets[host]);
      return delivery
        ? { outcome: await this.hints.store(delivery), pull: delivery.pull }
        : { outcome: 'ignored' };
    } catch (error) {
      if (error instanceof Refusal) return { outcome: error.outcome, message: error.message };
      throw error;
    }
  }
}

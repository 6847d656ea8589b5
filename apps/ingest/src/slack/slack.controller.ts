import type { IncomingMessage, ServerResponse } from 'node:http';
import { Controller, Post, Req, Res } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { answer } from '../webhooks/body.js';
import { STATUS } from '../webhooks/outcome.js';
import { DeliveryMetrics } from '../webhooks/delivery-metrics.service.js';
import { Intake } from './intake.service.js';
import { readSignedRequest } from './signed-request.js';

/** The Events API and interactivity, at one address. */
@Controller('webhooks/slack')
export class SlackController {
  private readonly secret: string | undefined;

  constructor(
    private readonly intake: Intake,
    private readonly metrics: DeliveryMetrics,
    settings: Settings,
  ) {
    this.secret = settings.slack.signingSecret;
  }

  @Post()
  async receive(@Req() request: IncomingMessage, @Res() response: ServerResponse): Promise<void> {
    const { outcome, message, reply } = await this.metrics.count('slack', async () =>
      this.intake.take(await readSignedRequest(request, this.secret)),
    );
    // Slack takes no other success than 200 from a button, and closes a dialog only on an empty body.
    if (message) answer(response, STATUS[outcome], { outcome, message });
    else answer(response, 200, reply);
  }
}

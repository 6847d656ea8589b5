import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { inTime, Runtime } from '@precedent/service';
import { log } from '@precedent/telemetry';
import type { SocketModeClient } from '@slack/socket-mode';
import { z } from 'zod';
import { DeliveryMetrics } from '../webhooks/delivery-metrics.service.js';
import { Intake } from './intake.service.js';

const HELLO_MS = 30_000;
const FIRST_PAUSE_MS = 100;
/** Also how long a connection must last for the pauses to start afresh. */
const LONGEST_PAUSE_MS = 60_000;

const RateLimited = z.object({ retryAfter: z.number() });

interface Envelope {
  readonly body: unknown;
  readonly ack: (reply?: object) => Promise<void>;
}

/** Keeps a connection to Slack open for as long as the server runs, whatever Slack or the network does. */
@Injectable()
export class SocketMode implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly handling = new Set<Promise<void>>();
  private running: Promise<void> | undefined;
  private hangUp: (() => void) | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    private readonly intake: Intake,
    private readonly metrics: DeliveryMetrics,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const { appToken, apiUrl } = this.settings.slack;
    if (!this.runtime.isServer || !appToken) return;
    const { socketClient } = await import('./socket-client.js');
    this.running = this.stayConnected(() => socketClient(appToken, apiUrl));
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    // What has been taken is acknowledged first. What has not, Slack sends again.
    await Promise.all(this.handling);
    this.hangUp?.();
    await this.running;
  }

  private async stayConnected(newClient: () => SocketModeClient): Promise<void> {
    const { signal } = this.stopping;
    for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      const startedAt = Date.now();
      try {
        await this.listen(newClient());
        if (Date.now() - startedAt > LONGEST_PAUSE_MS) pause = FIRST_PAUSE_MS;
      } catch (error) {
        pause = Math.max(pause, 1000 * (RateLimited.safeParse(error).data?.retryAfter ?? 0));
        log.warn(
          { setupErr: error },
          'Cannot connect to Slack, and will try again. If this lasts, check SLACK_APP_TOKEN.',
        );
      }
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Resolves when the connection has ended. */
  private async listen(client: SocketModeClient): Promise<void> {
    const { promise: ended, resolve, reject } = Promise.withResolvers<undefined>();
    this.hangUp = () => {
      resolve(undefined);
    };
    client.on('slack_event', (envelope: Envelope) => {
      if (this.stopping.signal.aborted) return;
      const handled = this.handle(envelope).finally(() => this.handling.delete(handled));
      this.handling.add(handled);
    });
    client.once('connected', () => {
      log.info('Connected to Slack');
      client.once('disconnected', resolve);
    });
    inTime(HELLO_MS, client.start()).catch((error: unknown) => {
      reject(error ?? new Error('The socket closed before Slack said hello.'));
    });
    await ended.finally(() => client.disconnect());
  }

  private async handle({ body, ack }: Envelope): Promise<void> {
    try {
      const { outcome, reply } = await this.metrics.count('slack', () => this.intake.take(body));
      // A malformed one would be no better the next time.
      if (outcome !== 'not-stored') await ack(reply);
    } catch (error) {
      log.warn({ err: error }, 'An envelope from Slack was not acknowledged');
    }
  }
}

import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { log } from '@precedent/telemetry';
import { SignInLinks } from '../access/links.store.js';
import { Sessions } from '../access/sessions.store.js';
import { Runs } from '../runs/runs.store.js';

const EVERY_MS = 15 * 60_000;

/** Removes what has expired. That only frees space: nothing expired is honoured in the meantime. */
@Injectable()
export class ExpiryCleaner implements OnModuleInit, OnModuleDestroy {
  private timer: NodeJS.Timeout | undefined;
  private cleaning = Promise.resolve();

  constructor(
    private readonly sessions: Sessions,
    private readonly links: SignInLinks,
    private readonly runs: Runs,
  ) {}

  onModuleInit(): void {
    this.timer = setInterval(() => {
      this.cleaning = this.cleaning.then(() => this.deleteExpired());
    }, EVERY_MS).unref();
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.timer);
    await this.cleaning;
  }

  private async deleteExpired(): Promise<void> {
    for (const store of [this.sessions, this.links, this.runs]) {
      await store.deleteExpired().catch((error: unknown) => {
        log.warn({ err: error }, 'Expired records could not be removed');
      });
    }
  }
}

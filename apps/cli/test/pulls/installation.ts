import { Settings } from '@precedent/config';
import { ingest } from '@precedent/ingest';
import { startServer } from '@precedent/service';
import type { FakeHost, TestRepository } from '@precedent/testing';
import { LOCAL_SERVICES } from '../../src/local-services.js';
import { Workbench } from '../workbench.js';
import { BASE, pedant } from './team.js';

/** A workbench with a fake host, one repository on it, and a server in this process once `serve` is called. */
export class Installation extends Workbench {
  host: FakeHost;
  repository: TestRepository;
  private server;

  constructor(startHost: () => Promise<FakeHost>) {
    super();
    beforeEach(async () => {
      this.host = await startHost();
      this.repository = await this.host.repository(BASE);
      this.env = { ...this.env, ...this.host.env, PRECEDENT_DEPTH: 'fast', PRECEDENT_SWEEP_SECONDS: '0' };
      // Most tests count the model's calls and the bot's comments.
      this.env.PRECEDENT_LEARN_FIRST_USD = '0';
      this.model.script = pedant();
    });
    afterEach(async () => {
      await this.stop();
      await this.host.close();
    });
  }

  async serve(env: object = {}, { webhooks = true } = {}) {
    this.server = await startServer([...LOCAL_SERVICES, ingest], new Settings({ ...this.env, ...env }), {
      port: 0,
    });
    if (webhooks)
      await this.repository.sendWebhooksTo(`${this.server.http.url}/webhooks/${this.repository.ref.host}`);
  }

  async stop() {
    await this.server?.close();
    this.server = undefined;
  }

  async metrics() {
    return (await fetch(`${this.server.http.url}/metrics`)).text();
  }

  memories(...flags: string[]) {
    return this.json('memory', 'list', '--repo', this.repository.url, ...flags);
  }
}

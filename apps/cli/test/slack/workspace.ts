import { PassThrough, Readable } from 'node:stream';
import { jest } from '@jest/globals';
import { Settings } from '@precedent/config';
import { ReadSlackItem, SlackHeard } from '@precedent/contracts';
import { ingest } from '@precedent/ingest';
import { notifier } from '@precedent/notifier';
import { startServer } from '@precedent/service';
import {
  eventually,
  ScriptedModel,
  startFakeGitHub,
  startFakeSlack,
  tempDir,
  type FakeHost,
  type FakeSlack,
  type TestRepository,
} from '@precedent/testing';
import { Context } from '../../src/context.js';
import { LOCAL_SERVICES } from '../../src/local-services.js';
import { run } from '../../src/program.js';
import { BASE, calling, pedant } from '../pulls/team.js';

export const CHARGE = { 'src/charge.ts': calling('charge') };
export const pasted = (code = calling('charge')) => `\`\`\`js\n${code}\`\`\``;

/** Waits until the bot has said exactly one thing in a message's thread, and it includes this. */
export function onlyReply(slack: FakeSlack, message, text: string) {
  return eventually(() => {
    expect(slack.replies(message).map(({ shown }) => shown)).toEqual([expect.stringContaining(text)]);
    return slack.replies(message)[0];
  });
}

export const reacted = (message, ...names: string[]) =>
  eventually(() => expect(message.reactions).toEqual(names));

/** A team on a fake Slack and a fake GitHub, with a server in this process once `serve` is called. */
export class Workspace {
  slack: FakeSlack;
  host: FakeHost;
  model: ScriptedModel;
  repository: TestRepository;
  teacher: string;
  env: Record<string, string | undefined>;
  server;

  constructor() {
    beforeEach(async () => {
      [this.slack, this.host, this.model] = await Promise.all([
        startFakeSlack(),
        startFakeGitHub(),
        ScriptedModel.start(pedant()),
      ]);
      this.repository = await this.host.repository(BASE);
      this.teacher = this.slack.addPerson();
      this.env = {
        ...this.model.env(),
        ...this.host.env,
        PRECEDENT_HOME: tempDir(),
        PRECEDENT_EMBEDDING_MODEL: 'none',
        PRECEDENT_DEPTH: 'fast',
        PRECEDENT_SWEEP_SECONDS: '0',
        PRECEDENT_LEARN_FIRST_USD: '0',
        PRECEDENT_SLACK_CHANNELS: `${this.slack.channel}=${this.repository.url}`,
        PRECEDENT_TEACHERS: `slack:${this.teacher}`,
      };
    });
    afterEach(async () => {
      await this.stop();
      await Promise.all([this.slack.close(), this.host.close(), this.model.close()]);
    });
  }

  async serve(env: object = {}, { socket = false } = {}) {
    const settings = new Settings({
      ...this.env,
      ...(socket ? this.slack.socketEnv : this.slack.env),
      ...env,
    });
    this.server = await startServer([...LOCAL_SERVICES, ingest, notifier], settings, { port: 0 });
    jest.spyOn(this.server.ports.bus, 'publish');
    if (socket) await this.slack.connected();
    else this.slack.sendEventsTo(this.server.http.url);
  }

  sendWebhooks() {
    return this.repository.sendWebhooksTo(`${this.server.http.url}/webhooks/github`);
  }

  /** Finishes what is being handled, so that a test can say what was not done. */
  async stop() {
    await this.server?.close();
    this.server = undefined;
  }

  /** Waits until the notifier has dealt with all that ingest has heard. */
  async settled() {
    const { bus } = this.server.ports;
    for (const [subject, heard] of bus.publish.mock.calls) {
      if (subject === SlackHeard)
        await eventually(async () => expect(await bus.request(ReadSlackItem, heard)).toEqual({}));
    }
  }

  /** Runs a command on the server's data folder, for the channel's repository. */
  async command(args: string[], stdin = '') {
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    const process = {
      env: this.env,
      stdin: Readable.from([Buffer.from(stdin)]),
      stdout,
      stderr,
      cwd: tempDir,
    };
    const status = await run(
      [...args, ...(args[0] === 'feedback' ? [] : ['--repo', this.repository.url]), '--format', 'json'],
      new Context(process),
    );
    if (status !== 0) throw new Error(String(stderr.read()));
    return JSON.parse(String(stdout.read()));
  }

  mention(text: string, options?) {
    return this.slack.mention(this.slack.channel, text, options);
  }

  /** Mentions the bot, and waits for its one reply. */
  async summon(text: string, expected: string, options?) {
    const message = await this.mention(text, options);
    return { message, summary: await onlyReply(this.slack, message, expected) };
  }
}

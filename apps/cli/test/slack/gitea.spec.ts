import { fileURLToPath } from 'node:url';
import {
  describeWithGitea,
  eventually,
  ScriptedModel,
  startFakeSlack,
  tempDir,
  TestProcess,
} from '@precedent/testing';
import { BASE, calling, pedant, postedOn, WITH_SIGNAL } from '../pulls/team.js';
import { CHARGE, onlyReply, reacted } from './workspace.js';

// This runs what `npm test` has built, as a real process.
const CLI = fileURLToPath(new URL('../../dist/bundle/main.js', import.meta.url));

let slack, model;
beforeEach(async () => {
  [slack, model] = await Promise.all([startFakeSlack(), ScriptedModel.start(pedant())]);
});
afterEach(() => Promise.all([slack.close(), model.close()]));

await describeWithGitea('Slack with a real Gitea', (world) => {
  test('a link ends in exactly one summary despite SIGKILL after 👀, and its fix in ✅', async () => {
    const repository = await world().repository(BASE);
    const env = {
      ...model.env(),
      ...world().env,
      ...slack.env,
      PRECEDENT_HOME: tempDir(),
      PRECEDENT_EMBEDDING_MODEL: 'none',
      PRECEDENT_DEPTH: 'fast',
      PRECEDENT_SLACK_CHANNELS: `${slack.channel}=${repository.url}`,
    };
    const serve = async () => {
      const server = new TestProcess(process.execPath, [CLI, 'serve', '--port', '0'], env);
      await server.printed('Listening on');
      const [, url] = /Listening on (\S+)/.exec(server.stderr);
      slack.sendEventsTo(url);
      return { server, url };
    };
    const [first, pull] = await Promise.all([serve(), repository.open(CHARGE)]);

    const { promise: killed, resolve } = Promise.withResolvers<void>();
    model.script = (call) => killed.then(() => pedant()(call));
    const message = await slack.mention(slack.channel, pull.url);
    await eventually(() => expect([message.reactions, model.calls.length]).toEqual([['eyes'], 1]));
    await first.server.kill('SIGKILL');
    resolve();

    const { server, url } = await serve();
    const summary = await onlyReply(slack, message, '1 finding (0 blocker, 1 major, 0 minor)');
    const { findings, all } = await postedOn(pull);
    expect([findings, all.length]).toMatchObject([[{ path: 'src/charge.ts', line: 2 }], 2]);
    expect(summary.shown).toContain(`#issuecomment-${findings[0].id}|The outbound request has no timeout>`);

    await repository.sendWebhooksTo(`${url}/webhooks/gitea`);
    await pull.push({ 'src/charge.ts': calling('charge', WITH_SIGNAL) });
    await reacted(message, 'eyes', 'white_check_mark');
    await server.kill();
    expect(slack.messages).toEqual([message, summary]);
  });
});

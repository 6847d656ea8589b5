import { startFakeSlack } from '@precedent/testing';
import { Workbench } from '../workbench.js';

const bench = new Workbench();

test("doctor checks Slack's tokens and scopes, and never shows a token", async () => {
  const slack = await startFakeSlack();
  const { SLACK_BOT_TOKEN: bot, SLACK_APP_TOKEN: app, SLACK_API_URL } = slack.socketEnv;
  const usual = bench.env;
  const doctor = async (env) => {
    bench.env = { ...usual, SLACK_API_URL, ...env };
    const { status, stdout } = await bench.run(['doctor', '--format', 'json']);
    expect(stdout).not.toMatch(/xoxb-\w|xapp-\w/);
    const checks = JSON.parse(stdout).checks.filter(({ name }) => name.startsWith('slack'));
    return [status, ...checks.map(({ status, detail }) => `${status}: ${detail}`)].join('\n');
  };

  expect(await doctor({})).toBe('0');
  expect(await doctor(slack.socketEnv)).toBe('0\nok: signed in as precedent\nok: by Socket Mode');
  expect(await doctor({ SLACK_BOT_TOKEN: app, SLACK_APP_TOKEN: bot })).toMatch(
    /^1\nerror: .*token_type. Check SLACK_BOT_TOKEN.\nerror: .*token_type. Check SLACK_APP_TOKEN.$/,
  );
  slack.failNext('apps.connections.open', { retryAfter: 60 });
  expect(await doctor({ SLACK_APP_TOKEN: app })).toMatch(/^0\nwarning: .*BOT_TOKEN.\nwarning: .*too busy/);
  slack.failNext('auth.test', { status: 503 });
  expect(await doctor(slack.env)).toMatch(/^1\nerror: .* gave no answer.*\nok: at \/webhooks\/slack/);

  const needed = [...slack.scopes].filter((scope) => scope !== 'groups:history');
  slack.scopes.clear();
  expect(await doctor({ SLACK_BOT_TOKEN: bot })).toMatch(
    new RegExp(`^1\nerror: The app lacks ${needed.join(', ')}\\. .*\nwarning: No mention is heard`),
  );
  expect(new Set(slack.calls.map(({ method }) => method))).toEqual(
    new Set(['auth.test', 'apps.connections.open']),
  );
  await slack.close();
});

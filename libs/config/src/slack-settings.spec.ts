import { Settings } from './settings.js';

const slack = (env) => new Settings(env).slack;
const tied = slack({
  PRECEDENT_SLACK_CHANNELS: `C1=github.com/acme/*, https://www.GitHub.com/Acme/App.git/ ; C2 = Payments
    C3=http://git.example:3000/gitea/team/app C1=github.com/other/lib`,
});

test.each([
  ['C1', 'github.com/acme/anything', true],
  ['C1', 'github.com/other/lib', true],
  ['C1', 'github.com/other/library', false],
  ['C1', 'github.com/acme-evil/app', false],
  ['C1', 'github.com/acme/deeper/app', false],
  ['C2', 'Payments', true],
  ['C2', 'github.com/acme/app', false],
  ['C3', 'git.example/gitea/team/app', true],
  ['C4', 'github.com/acme/app', false],
])('%s may hear of %s: %s', (channel, scope, allowed) => {
  expect(tied.allows(channel, scope)).toBe(allowed);
});

test("a channel's memory is the first repository that it names in full", () => {
  expect(['C1', 'C2', 'C4'].map(tied.memoryOf)).toEqual(['github.com/acme/app', 'Payments', undefined]);
});

test("a repository's own announcements come before its owner's", () => {
  const { announceChannelOf } = slack({
    PRECEDENT_SLACK_ANNOUNCE: 'github.com/acme/*=C1,https://github.com/acme/app=C2',
  });
  const scopes = ['github.com/acme/app', 'github.com/acme/lib', 'github.com/other/app'];
  expect(scopes.map(announceChannelOf)).toEqual(['C2', 'C1', undefined]);
});

test('only those listed for Slack teach there', () => {
  expect(slack({ PRECEDENT_TEACHERS: 'U1, gitea:U2, slack:U3 Slack:@u4' }).teachers).toEqual(['U3', 'U4']);
});

test.each(['http://localhost:1/api', 'http://localhost:1/api/'])('%s is the same API', (url) => {
  expect(slack({ SLACK_API_URL: url }).apiUrl).toBe('http://localhost:1/api/');
});

test.each([
  ...[
    '#reviews=a/b/c',
    'a/b/c',
    'C1=',
    'C1=*',
    'C1=github.com/*',
    'C1=a/b/c*',
    'C1=https://github.com/acme',
    'C1=git@github.com:acme/app',
  ].map((value) => ['PRECEDENT_SLACK_CHANNELS', value]),
  ...['C1=a/b/c', 'a/b/c', 'a/b/c=C1=C2'].map((value) => ['PRECEDENT_SLACK_ANNOUNCE', value]),
  ['PRECEDENT_CONSOLE_URL', 'console'],
])('%s=%s is refused by name, and only once Slack is used', (name, value) => {
  const settings = new Settings({ [name]: value });
  expect(() => settings.slack).toThrow(`${name}: must be`);
});

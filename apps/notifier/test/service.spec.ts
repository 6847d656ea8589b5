import { jest } from '@jest/globals';
import { openEmbeddedBus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  CloseChange,
  DropSlackItem,
  GetModel,
  LocatePull,
  OpenScopedPatch,
  OpenPullChange,
  PrecedentError,
  ReadSlackItem,
  ReviewCompleted,
  ReviewRequested,
  SlackHeard,
  StartReview,
  StorePatchPart,
} from '@precedent/contracts';
import { renderSlackReply } from '@precedent/report';
import { closePorts, openPrivatePorts, Runtime, startService } from '@precedent/service';
import { readContent } from '@precedent/slack';
import { eventually, startFakeSlack, tempDir } from '@precedent/testing';
import { DAY_MS } from '../src/expiry.js';
import { notifier } from '../src/index.js';
import { PendingReplies } from '../src/posts/pending-replies.service.js';
import { Posts } from '../src/posts/posts.service.js';
import { Jobs } from '../src/reviews/jobs.store.js';
import { SlackGuard } from '../src/slack/slack.guard.js';
import { MAX_MODEL_CALLS, Threads } from '../src/slack/threads.store.js';
import { Watchdog } from '../src/watchdog.service.js';

// The notifier alone against its subjects, on a bus whose retries take no time.

const SCOPE = 'example.com/shop/api';
const LINK = `https://${SCOPE}/pull/7`;
const PASTE = '```let a = 1;```';

let slack, news, ports, service, parts, inbox, openPull, getModel, review, closed;

beforeEach(async () => {
  slack = await startFakeSlack();
  news = slack.addChannel({ announces: true });
  const settings = new Settings({
    ...slack.env,
    PRECEDENT_HOME: tempDir(),
    PRECEDENT_SLACK_ANNOUNCE: `${SCOPE}=${news}`,
    PRECEDENT_SLACK_CHANNELS: `${slack.channel}=${SCOPE}`,
  });
  const stores = await openPrivatePorts(settings);
  await stores.bus.close();
  const bus = openEmbeddedBus(settings.home, { retryDelaysMs: [1, 1, 1, 1, 1] });
  ports = { ...stores, bus, runtime: new Runtime(true) };
  [inbox, closed, review] = [new Map(), [], jest.fn(async () => undefined)];
  getModel = () => ({ model: 'scripted' });
  for (const [subject, answer] of [
    [ReadSlackItem, ({ key }) => ({ item: inbox.get(key) })],
    [DropSlackItem, ({ key }) => ({ dropped: inbox.delete(key) })],
    [GetModel, () => getModel()],
    [LocatePull, () => ({ scope: SCOPE, pull: { host: 'gitea', owner: 'shop', name: 'api', number: 7 } })],
    [OpenPullChange, () => openPull()],
    [StartReview, (request) => bus.publish(ReviewRequested, request, request.reviewId).then(() => ({}))],
    [StorePatchPart, () => ({})],
    [OpenScopedPatch, ({ patchId }) => ({ kind: 'patch', patchId })],
    [CloseChange, ({ change }) => ({ count: closed.push(change) })],
  ])
    await bus.respond('others', subject, async (input) => answer(input));
  await bus.consume('reasoning', ReviewRequested, (request) => review(request));
  service = await startService(notifier, ports);

  const { records, runtime } = ports;
  const [threads, jobs] = [new Threads(records), new Jobs(records)];
  const guard = new SlackGuard(settings, threads);
  const posts = new Posts(records, guard);
  const pendingReplies = new PendingReplies(records, posts);
  parts = {
    threads,
    jobs,
    guard,
    posts,
    pendingReplies,
    watchdog: new Watchdog(bus, settings, runtime, threads, posts, pendingReplies, jobs),
  };
});
afterEach(async () => {
  jest.restoreAllMocks();
  await service.close();
  await closePorts(ports);
  await slack.close();
});

async function mention(text: string) {
  const message = await slack.mention(slack.channel, text, { deliver: false });
  const { channel, ts, user } = message;
  const item = { kind: 'message', channel, ts, threadTs: ts, user, mentionsBot: true };
  inbox.set(ts, { ...item, ...(await readContent({ text: message.text, files: [] }, slack.botUser)) });
  await ports.bus.publish(SlackHeard, { key: ts }, ts);
  await eventually(() => expect(inbox.size).toBe(0));
  return {
    message,
    thread: { channel, threadTs: ts },
    said: () => slack.replies(message).map(({ text }) => text),
  };
}

test.each([
  ['a host that stays down', new PrecedentError('unavailable', 'The host is down.'), 4, 'The host is down.'],
  ['a fault', new Error('ENOENT: /srv/data'), 4, 'Something went wrong on my side.'],
  [
    'a quota that is spent for an hour',
    Object.assign(new PrecedentError('unavailable', 'No quota.'), {
      until: new Date(Date.now() + 3_600_000),
    }),
    1,
    'No quota.',
  ],
])('%s ends in one plain reply', async (_, error, tries, why) => {
  openPull = jest.fn(() => Promise.reject(error));
  const { said } = await mention(LINK);
  expect(said()).toEqual([expect.stringContaining(`I could not read ${LINK}. ${why} Mention me again`)]);
  expect(openPull).toHaveBeenCalledTimes(tries);
});

test('a review that the bus gives up on ends in one plain reply', async () => {
  review.mockRejectedValue(new Error('Out of memory.'));
  const { said } = await mention(PASTE);
  await eventually(() => expect(said()).toEqual([expect.stringContaining('I could not finish that.')]));
});

test('so does one that never ends, after an hour, and even if Slack is down just then', async () => {
  const { said } = await mention(PASTE);
  await parts.pendingReplies.giveUpOnOverdue(Date.now() + 59 * 60_000);
  slack.failNext('chat.postMessage', { status: 503 });
  await parts.pendingReplies.giveUpOnOverdue(Date.now() + 61 * 60_000);
  expect(said()).toEqual([]);
  for (let round = 0; round < 2; round++) await parts.pendingReplies.giveUpOnOverdue();
  expect(said()).toEqual([expect.stringContaining('I could not finish that.')]);
});

test('so does one whose channel is no longer tied to its repository', async () => {
  const { thread, said } = await mention(PASTE);
  const [job] = await parts.jobs.list(thread);
  await parts.jobs.update(job, () => ({ scope: 'example.com/shop/other' }));
  await ports.bus.publish(
    ReviewCompleted,
    { reviewId: job.id, scope: SCOPE, status: 'complete', post: false },
    'done',
  );
  await eventually(() => expect(said()).toEqual([expect.stringContaining('in this channel any more')]));
});

test('👀 does not wait for reasoning to come back', async () => {
  await mention(PASTE);
  getModel = () => Promise.reject(new PrecedentError('unavailable', 'No service answers.'));
  expect((await mention(PASTE)).message.reactions).toEqual(['eyes']);
});

test('an announcement that Slack stored, though its answer was lost, is found and not posted again', async () => {
  const announce = () => parts.posts.say({ channel: news }, 'shop/api/7', 'One finding.');
  slack.failNext('chat.postMessage', { status: 504, afterActing: true });
  await expect(announce()).rejects.toThrow('Slack did not answer');
  // It is then on the second page.
  for (let count = 0; count < 20; count++) await slack.say(news, 'Chatter.', { deliver: false });
  const ts = await announce();
  expect(slack.messages.filter(({ user }) => user === slack.botUser)).toMatchObject([{ ts }]);
});

test('a message is reviewed up to its fifth snippet, and told so', async () => {
  const { said } = await mention(Array(7).fill(PASTE).join(' and '));
  await eventually(() => expect(review).toHaveBeenCalledTimes(5));
  expect(said()).toEqual([expect.stringContaining('Send the rest in another')]);
});

test('the guard writes only in a thread that mentioned the bot, and hands a long wait to the bus', async () => {
  const { guard } = parts;
  const post = renderSlackReply('Hello.');
  const other = await slack.say(slack.channel, 'Between people.', { deliver: false });
  for (const threadTs of [undefined, '', other.ts]) {
    const place = { channel: slack.channel, threadTs };
    await expect(guard.post(place, post)).rejects.toThrow('only where it was mentioned');
    await expect(guard.edit(place, other.ts, post)).rejects.toThrow('only where it was mentioned');
  }
  expect(slack.calls).toEqual([]);

  const { thread } = await mention(PASTE);
  slack.failNext('chat.postMessage', { retryAfter: 60 });
  const { until } = await guard.post(thread, post).catch((error) => error);
  expect(Math.round((until - Date.now()) / 10_000)).toBe(6);
  slack.changeChannel(slack.channel, { hasBot: false });
  await expect(guard.post(thread, post)).rejects.toThrow('not_in_channel. Invite the bot');
});

test('a thread gets a bounded number of readings by a model', async () => {
  const { thread } = await mention(PASTE);
  const allowed = [];
  for (let at = 0; at <= MAX_MODEL_CALLS; at++)
    allowed.push(await parts.threads.allowModelCall(thread, String(at)));
  expect([allowed.indexOf(false), await parts.threads.allowModelCall(thread, '0')]).toEqual([
    MAX_MODEL_CALLS,
    true,
  ]);
});

test('a snippet is deleted after a day, and its thread after thirty', async () => {
  const { thread } = await mention(PASTE);
  const start = Date.now();
  const after = async (days: number) => {
    jest.spyOn(Date, 'now').mockReturnValue(start + days * DAY_MS);
    await parts.watchdog.purge();
    return [closed.length, (await parts.jobs.list()).length, await parts.threads.hasMention(thread)];
  };
  expect([await after(0.5), await after(2), await after(31)]).toEqual([
    [0, 1, true],
    [1, 1, true],
    [1, 0, false],
  ]);
});

import { eventually } from '@precedent/testing';
import { isFinding } from '../pulls/team.js';
import { onlyReply, pasted, Workspace } from './workspace.js';

const team = new Workspace();

test('a summary that Slack stored, though its answer was lost before a restart, is not posted again', async () => {
  await team.serve();
  const parent = await team.slack.say(team.slack.channel, pasted());
  // The summary is then on the second page of its thread.
  for (let count = 0; count < 20; count++) await team.slack.say(parent, 'Chatter.', { deliver: false });
  team.slack.failNext('chat.postMessage', { status: 504, afterActing: true });
  await team.slack.mention(parent, '');
  const summary = await onlyReply(team.slack, parent, '1 finding');
  await team.stop();
  expect(summary.edits).toBe(0);

  await team.serve();
  await eventually(() => expect(summary.edits).toBe(1));
  await team.stop();
  expect([team.slack.replies(parent), team.model.calls.filter(isFinding).length]).toEqual([[summary], 1]);
});

test('what Slack retries across a restart is handled once, whether or not the first try arrived', async () => {
  await team.serve();
  team.slack.loseAnswers(2);
  const { message: heard } = await team.summon(pasted(), '1 finding');
  await team.stop();
  // Other code, since the cache would answer for the same.
  const missed = await team.mention(pasted('const rates = new Map(await (await fetch(url)).json());\n'));

  await team.serve();
  expect(await team.slack.retry()).toHaveLength(4);
  await onlyReply(team.slack, missed, '1 finding');
  await team.settled();
  expect([team.slack.replies(heard).length, team.model.calls.filter(isFinding).length]).toEqual([1, 2]);
});

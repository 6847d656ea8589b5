import { randomUUID } from 'node:crypto';
import {
  DropSlackItem,
  ReadSlackItem,
  SLACK_ACTIONS,
  SLACK_REJECT_DIALOG,
  SlackHeard,
} from '@precedent/contracts';
import { eventually } from '@precedent/testing';
import { startIngest } from './harness.js';

export const TOKEN = 'ghp' + '_' + 'q7Lw2Zr9Xk4Tb8Nd1Vf6Hs3Jm5Pc0GyAeUoI';

/** Ingest on one of Slack's transports, with the test in the notifier's place. */
export async function startIntake(slack, transport, env = {}) {
  const service = await startIngest({ ...(transport === 'socket' ? slack.socketEnv : slack.env), ...env });
  if (transport === 'socket') await slack.connected();
  else slack.sendEventsTo(service.url);
  const { bus } = service.ports;
  const keys = [];
  await bus.consume('test', SlackHeard, async ({ key }) => void keys.push(key));

  return {
    ...service,
    /** Reads and drops every item announced so far. Events arrive in order, so a last one ends the wait. */
    async items() {
      const last = randomUUID();
      await bus.publish(SlackHeard, { key: last }, last);
      await eventually(() => expect(keys.at(-1)).toBe(last));
      const items = [];
      for (const key of keys.splice(0).slice(0, -1)) {
        items.push((await bus.request(ReadSlackItem, { key })).item);
        await bus.request(DropSlackItem, { key });
      }
      return items;
    },
  };
}

const plain = (text) => ({ type: 'plain_text', text });

async function call(slack, method, args) {
  const response = await fetch(`${slack.url}/api/${method}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${slack.env.SLACK_BOT_TOKEN}`, 'content-type': 'application/json' },
    body: JSON.stringify(args),
  });
  expect(await response.json()).toMatchObject({ ok: true });
}

export async function postSummary(slack, summons) {
  const elements = Object.entries({ ...SLACK_ACTIONS, other: 'other' }).map(([label, id]) => ({
    type: 'button',
    text: plain(label),
    action_id: id,
    value: 'f1',
  }));
  const blocks = [{ type: 'actions', elements }];
  await call(slack, 'chat.postMessage', { channel: summons.channel, thread_ts: summons.ts, blocks });
  return slack.replies(summons).at(-1);
}

export async function openDialog(slack, { triggerId, channel, threadTs, messageTs, findingId }) {
  const { callbackId, blockId, actionId } = SLACK_REJECT_DIALOG;
  const element = { type: 'plain_text_input', action_id: actionId };
  const view = {
    type: 'modal',
    title: plain('Reject'),
    submit: plain('Reject'),
    callback_id: callbackId,
    private_metadata: JSON.stringify({ channel, threadTs, messageTs, findingId }),
    blocks: [{ type: 'input', block_id: blockId, label: plain('Why?'), element }],
  };
  await call(slack, 'views.open', { trigger_id: triggerId, view });
  return slack.views.at(-1);
}

import { z } from 'zod';
import { PullRef } from '../pull.js';
import { SlackItem } from '../slack.js';
import { event, request } from '../subject.js';

/** Something may have happened on a pull request. It says no more: workflow reads from the host what is true. */
export const PullChanged = event('pull.changed.v1', z.object({ pull: PullRef, noticedAt: z.iso.datetime() }));

const InboxKey = z.object({ key: z.string().min(1) });

/** An item waits in the inbox. One message has one key, however often Slack delivers it. */
export const SlackHeard = event('slack.heard.v1', InboxKey);

/** There is no item once it has been dropped. */
export const ReadSlackItem = request(
  'ingest.slack.read.v1',
  InboxKey,
  z.object({ item: SlackItem.optional() }),
);

/** Erases an item that has been dealt with. Its key is remembered, so that it is not heard again. */
export const DropSlackItem = request('ingest.slack.drop.v1', InboxKey, z.object({}));

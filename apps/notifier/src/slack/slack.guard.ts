import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Settings } from '@precedent/config';
import { PrecedentError, SlackTs, type SlackFile, type SlackPress } from '@precedent/contracts';
import type { SlackPost } from '@precedent/report';
import { PostedFile } from '@precedent/slack';
import { counter, inChildSpan, log } from '@precedent/telemetry';
import type { WebClient } from '@slack/web-api';
import { download } from './download.js';
import { failureOf, SlackBusy, ignoreRefusal } from './failures.js';
import { ListedMessage } from './listed-message.js';
import { rejectDialog } from './reject-dialog.js';
import { sanitized } from './sanitize.js';
import { Threads, type Thread } from './threads.store.js';

/** A thread in which the bot was mentioned or, with no `threadTs`, a channel that the operator listed. */
export type Place = Thread | { readonly channel: string; readonly threadTs?: undefined };

export type Reaction = 'eyes' | 'white_check_mark' | 'memo';

const TIMEOUT_MS = 20_000;
/** A longer wait is left to the bus, so that it holds up nothing else. */
const MAX_WAIT_MS = 5000;
const MAX_WAITS = 3;
const MAX_PAGES = 10;

const countCall = counter('precedent_slack_calls_total', "Calls to Slack's API, by outcome.", ['outcome']);

const UNPARSED = { parse: 'none', link_names: false } as const;

/** The only holder of Slack's client. The bot can do only what this class has a method for. */
@Injectable()
export class SlackGuard {
  private client: Promise<WebClient> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly threads: Threads,
  ) {
    countCall.expect({ outcome: ['ok', 'throttled', 'failed'] });
  }

  /** Answers with the new message's `ts`. A failure may mean that Slack stored it all the same. */
  async post(place: Place, post: SlackPost): Promise<string> {
    await this.requireAllowed(place);
    const { ts } = await this.call('chat.postMessage', ({ chat }) =>
      chat.postMessage({
        ...sanitized(post),
        ...UNPARSED,
        channel: place.channel,
        thread_ts: place.threadTs,
        unfurl_links: false,
        unfurl_media: false,
      }),
    );
    return SlackTs.parse(ts);
  }

  async edit(place: Place, ts: string, post: SlackPost): Promise<void> {
    await this.requireAllowed(place);
    await this.call('chat.update', ({ chat }) =>
      chat.update({ ...sanitized(post), ...UNPARSED, channel: place.channel, ts }),
    );
  }

  /** Seen by one person alone. */
  async postEphemeral(thread: Thread, user: string, post: SlackPost): Promise<void> {
    await this.requireAllowed(thread);
    const { channel, threadTs } = thread;
    await this.call('chat.postEphemeral', ({ chat }) =>
      chat.postEphemeral({ ...sanitized(post), ...UNPARSED, channel, thread_ts: threadTs, user }),
    );
  }

  async react(thread: Thread, timestamp: string, name: Reaction): Promise<void> {
    await this.requireAllowed(thread);
    await this.call('reactions.add', ({ reactions }) =>
      reactions.add({ channel: thread.channel, timestamp, name }),
    ).catch(ignoreRefusal('already_reacted'));
  }

  /** A reaction that the work can go on without. */
  async acknowledge(thread: Thread, timestamp: string, name: Reaction): Promise<void> {
    await this.react(thread, timestamp, name).catch((error: unknown) => {
      log.warn({ err: error }, 'A reaction was not added');
    });
  }

  /** The trigger is good for three seconds, so there is no waiting. */
  async askForReason(press: SlackPress): Promise<void> {
    const dialog = { trigger_id: press.triggerId, view: rejectDialog(press) };
    await this.call('views.open', ({ views }) => views.open(dialog), 0);
  }

  /** A thread from its parent on, or a channel's messages since `oldest`. */
  async read({ channel, threadTs }: Place, oldest?: string): Promise<ListedMessage[]> {
    const found: ListedMessage[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages === 0 || (cursor && pages < MAX_PAGES); pages++) {
      const page = { channel, cursor, oldest, limit: 200 };
      const { messages = [], response_metadata: more } = await (threadTs === undefined
        ? this.call('conversations.history', ({ conversations }) => conversations.history(page))
        : this.call('conversations.replies', ({ conversations }) =>
            conversations.replies({ ...page, ts: threadTs }),
          ));
      for (const message of messages) found.push(...ListedMessage.array().catch([]).parse([message]));
      cursor = more?.next_cursor;
    }
    return found;
  }

  /** Not redacted yet, and neither is the name. */
  async readFile(given: SlackFile): Promise<{ file: SlackFile; bytes: Uint8Array }> {
    const { apiUrl, botToken = '' } = this.settings.slack;
    const file = given.url ? given : await this.describeFile(given.id);
    return { file, bytes: await inChildSpan('slack download', {}, () => download(file, apiUrl, botToken)) };
  }

  private async describeFile(id: string): Promise<SlackFile> {
    const info = await this.call('files.info', ({ files }) => files.info({ file: id }));
    const { url_private: url, ...file } = PostedFile.parse(info.file);
    return { ...file, url };
  }

  private async requireAllowed({ channel, threadTs }: Place): Promise<void> {
    const isAllowed =
      threadTs === undefined
        ? this.settings.slack.announceChannels.includes(channel)
        : await this.threads.hasMention({ channel, threadTs });
    if (!isAllowed)
      throw new PrecedentError('invalid-input', 'The bot may write only where it was mentioned.');
  }

  private async call<T>(
    method: string,
    send: (client: WebClient) => Promise<T>,
    waits = MAX_WAITS,
  ): Promise<T> {
    const client = await (this.client ??= this.connect());
    try {
      const answer = await inChildSpan(`slack ${method}`, {}, () => send(client));
      countCall({ outcome: 'ok' });
      return answer;
    } catch (error) {
      const failure = failureOf(method, error);
      countCall({ outcome: failure instanceof SlackBusy ? 'throttled' : 'failed' });
      const waitMs = failure instanceof SlackBusy ? failure.until.getTime() - Date.now() : Infinity;
      if (waits === 0 || waitMs > MAX_WAIT_MS) throw failure;
      await sleep(Math.max(0, waitMs));
      return this.call(method, send, waits - 1);
    }
  }

  /** Loaded on first use, so that a server without Slack does not pay for it. */
  private async connect(): Promise<WebClient> {
    const { WebClient, LogLevel } = await import('@slack/web-api');
    const { botToken, apiUrl } = this.settings.slack;
    const quiet = (): void => undefined;
    return new WebClient(botToken, {
      slackApiUrl: apiUrl,
      timeout: TIMEOUT_MS,
      // Its own retry would post twice whenever only the answer was lost.
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      allowAbsoluteUrls: false,
      // Failures are thrown, and its other lines quote messages.
      logger: {
        debug: quiet,
        info: quiet,
        warn: quiet,
        error: quiet,
        setLevel: quiet,
        setName: quiet,
        getLevel: () => LogLevel.ERROR,
      },
    });
  }
}

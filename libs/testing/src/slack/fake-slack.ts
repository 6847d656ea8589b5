import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually } from '../eventually.js';
import { listenOnLoopback, LOOPBACK } from '../servers/loopback.js';
import { Deliveries, type Answer } from './deliveries.js';
import {
  blockActions,
  eventCallback,
  messageShape,
  viewSubmission,
  type ButtonChoice,
  type Json,
} from './shapes.js';
import { ACK_MS, Sockets } from './sockets.js';
import { encodeTyped } from './text.js';
import { FILES_PATH, WebApi, type Failure } from './web-api.js';
import {
  APP,
  Message,
  Workspace,
  type Channel,
  type OpenView,
  type StoredFile,
  type Upload,
} from './workspace.js';

/** A channel's id, for a message at its top level; or any message of a thread, for a reply. */
type Place = string | Message;

interface Saying {
  /** `person` by default. */
  readonly user?: string;
  readonly files?: readonly Upload[];
  /** False to leave the message in the channel without telling the app. */
  readonly deliver?: boolean;
}

/** A workspace with the app installed from its manifest. A test plays the people. */
export class FakeSlack {
  private readonly slack = new Workspace();
  private readonly server = createServer((request, response) => {
    this.api.answer(request, response).catch((error: unknown) => {
      this.faults.push(`${request.url ?? ''} could not be read: ${String(error)}`);
      response.writeHead(400).end();
    });
  });
  private readonly sockets = new Sockets(this.server, this.slack.faults);
  private readonly deliveries = new Deliveries(this.sockets, this.slack.faults);
  private readonly api = new WebApi(this.slack, () => this.url.replace('http', 'ws') + this.sockets.ticket());

  url = '';
  readonly botUser = APP.user;
  /** A public channel with the bot in it, and somebody to speak there. */
  readonly channel = this.addChannel();
  readonly person = this.addPerson();
  /** What `close` fails on. A test that means to cause one takes it out. */
  readonly faults = this.slack.faults;
  /** Those of the manifest. Delete one to take it away. */
  readonly scopes = this.slack.scopes;
  readonly messages = this.slack.messages;
  readonly ephemerals = this.slack.ephemerals;
  /** Dialogs that are open. */
  readonly views = this.slack.views;
  readonly calls = this.api.calls;
  /** Set it to 0 for a press whose trigger has expired by the time it is used. */
  triggerMs = ACK_MS;

  async listen(): Promise<this> {
    this.url = `http://${LOOPBACK}:${await listenOnLoopback(this.server)}`;
    return this;
  }

  /** Settings for the Events API. Call `sendEventsTo` once the server is up. */
  get env(): Record<string, string> {
    return { ...this.apiEnv, SLACK_SIGNING_SECRET: this.deliveries.signingSecret };
  }

  /** Settings for Socket Mode. Wait for `connected` once the server is up. */
  get socketEnv(): Record<string, string> {
    return { ...this.apiEnv, SLACK_APP_TOKEN: this.api.appToken };
  }

  sendEventsTo(serverUrl: string): void {
    this.deliveries.url = `${serverUrl}/webhooks/slack`;
  }

  async connected(connections = 1): Promise<void> {
    await eventually(() => {
      if (this.sockets.count !== connections) throw new Error(`${this.sockets.count} sockets are open.`);
    });
  }

  addChannel(channel: Partial<Channel> = {}): string {
    const id = this.slack.nextId('C');
    this.slack.channels.set(id, { isPrivate: false, hasBot: true, announces: false, ...channel });
    return id;
  }

  changeChannel(id: string, change: Partial<Channel>): void {
    Object.assign(this.slack.channels.get(id) ?? {}, change);
  }

  addPerson(): string {
    const id = this.slack.nextId('U');
    this.slack.people.add(id);
    return id;
  }

  /** Takes text as a person types it, with `<@U…>` for a mention. Resolves once the app has answered, or not. */
  async say(
    place: Place,
    typed: string,
    { user = this.person, files = [], deliver = true }: Saying = {},
  ): Promise<Message> {
    const [channel, threadTs] =
      typeof place === 'string' ? [place] : [place.channel, place.threadTs ?? place.ts];
    const message = new Message(channel, this.slack.nextTs(), threadTs, user, encodeTyped(typed));
    message.files = files.map((file) => this.upload(file));
    this.messages.push(message);
    if (deliver) await this.deliver(message);
    return message;
  }

  mention(place: Place, typed: string, saying?: Saying): Promise<Message> {
    return this.say(place, `<@${APP.user}> ${typed}`, saying);
  }

  /** Sends a message's events, all at once and each under a new id. A mention is two events. */
  deliver(message: Message, times = 1): Promise<Answer[]> {
    const { isPrivate, hasBot } = this.slack.channels.get(message.channel) ?? {};
    const event = { ...messageShape(message), channel: message.channel, event_ts: message.ts };
    const subtype = message.files.length > 0 ? 'file_share' : undefined;
    const events: Json[] = [];
    if (hasBot && this.slack.hears(isPrivate ? 'message.groups' : 'message.channels'))
      events.push({ ...event, subtype, channel_type: isPrivate ? 'group' : 'channel' });
    if (hasBot && this.slack.hears('app_mention') && message.text.includes(`<@${APP.user}>`))
      events.push({ ...event, type: 'app_mention' });
    return Promise.all(
      Array.from({ length: times }, () => events)
        .flat()
        .map((each) => this.sendEvent(each)),
    );
  }

  /** For an event that no person's action here yields. */
  sendEvent(event: Json): Promise<Answer> {
    return this.deliveries.event(eventCallback(this.slack.nextId('Ev'), event));
  }

  /** Sends every event that was not acknowledged once more, under its old id. Slack does so three times. */
  retry(): Promise<Answer[]> {
    return this.deliveries.retry();
  }

  /** The next events reach the app, but count as unacknowledged. */
  loseAnswers(count = 1): void {
    this.deliveries.answersToLose = count;
  }

  dropSocket(reason?: 'refresh_requested' | 'warning' | 'link_disabled'): void {
    this.sockets.drop(reason);
  }

  press(
    message: Message,
    { user = this.person, ...choice }: ButtonChoice & { user?: string },
  ): Promise<Answer> {
    const trigger = this.slack.nextId('trigger.');
    const payload = blockActions(message, user, choice, this.slack.nextTs());
    this.slack.triggers.set(trigger, { user, until: Date.now() + this.triggerMs - 1, used: false });
    return this.deliveries.interaction({ ...payload, trigger_id: trigger });
  }

  /** Types into the dialog and submits it. It closes on an empty answer, and otherwise stays in `views`. */
  async submit(view: OpenView, typed: string): Promise<Answer> {
    const answer = await this.deliveries.interaction(viewSubmission(view, typed));
    const at = this.views.indexOf(view);
    if (answer.body === '' && answer.acknowledged && at >= 0) this.views.splice(at, 1);
    else if (answer.body !== '' && answer.acknowledged && !answer.body.includes('"response_action"'))
      this.faults.push(`A dialog cannot show this answer: ${answer.body}`);
    return answer;
  }

  /** The headers that prove a body to be Slack's. */
  sign(body: string, timestamp?: number | string): Record<string, string> {
    return this.deliveries.sign(body, timestamp);
  }

  /** Takes a Web API method, or `download`. */
  failNext(method: string, failure: Failure, times = 1): void {
    this.api.failures.push(...Array.from({ length: times }, () => ({ method, failure })));
  }

  /** What the bot has said in a message's thread, as it now stands. */
  replies(message: Message): Message[] {
    return this.slack.thread(message).filter(({ user, threadTs }) => user === APP.user && threadTs);
  }

  async close(): Promise<void> {
    this.sockets.close();
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
    if (this.faults.length > 0) throw new Error(`The fake Slack was misused:\n${this.faults.join('\n')}`);
  }

  private get apiEnv(): Record<string, string> {
    return { SLACK_API_URL: `${this.url}/api`, SLACK_BOT_TOKEN: this.api.botToken };
  }

  private upload(file: Upload): StoredFile {
    const id = this.slack.nextId('F');
    const url = `${this.url}${FILES_PATH}${APP.team}-${id}/${file.name.toLowerCase().replace(/[^\w.-]/g, '_')}`;
    const stored = { id, url, ...file };
    this.slack.files.set(id, stored);
    return stored;
  }
}

export function startFakeSlack(): Promise<FakeSlack> {
  return new FakeSlack().listen();
}

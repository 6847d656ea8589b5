import { createHmac, randomBytes } from 'node:crypto';
import type { Json } from './shapes.js';
import { ACK_MS, type Sockets } from './sockets.js';

const RETRIES = 3;

export interface Answer {
  readonly acknowledged: boolean;
  /** Over HTTP, if the app answered at all. */
  readonly status?: number;
  /** The body, or the payload of an envelope's acknowledgement as JSON. Empty if there was none. */
  readonly body: string;
}

/** Carries events and interactions to the app, over HTTP once it has a URL and over Socket Mode until then. */
export class Deliveries {
  readonly signingSecret = randomBytes(16).toString('hex');
  readonly unacknowledged: { payload: Json; retry: number }[] = [];
  url: string | undefined;
  answersToLose = 0;

  constructor(
    private readonly sockets: Sockets,
    private readonly faults: string[],
  ) {}

  async event(payload: Json, retry = 0): Promise<Answer> {
    const reason = retry > 0 ? 'http_timeout' : '';
    const answer = this.url
      ? await this.post(this.url, JSON.stringify(payload), {
          'content-type': 'application/json',
          ...(retry > 0 && { 'x-slack-retry-num': String(retry), 'x-slack-retry-reason': reason }),
        })
      : await this.envelope({ type: 'events_api', payload, retry_attempt: retry, retry_reason: reason });
    const isLost = this.answersToLose > 0;
    if (isLost) this.answersToLose--;
    if ((isLost || !answer.acknowledged) && retry < RETRIES) this.unacknowledged.push({ payload, retry });
    return answer;
  }

  async retry(): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (const { payload, retry } of this.unacknowledged.splice(0))
      answers.push(await this.event(payload, retry + 1));
    return answers;
  }

  /** Slack never retries these, and takes no status but 200. */
  async interaction(payload: Json): Promise<Answer> {
    if (!this.url) return this.envelope({ type: 'interactive', payload, accepts_response_payload: true });
    const form = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
    const answer = await this.post(this.url, form, { 'content-type': 'application/x-www-form-urlencoded' });
    return { ...answer, acknowledged: answer.status === 200 };
  }

  sign(body: string, timestamp: number | string = Math.floor(Date.now() / 1000)): Record<string, string> {
    const digits = createHmac('sha256', this.signingSecret).update(`v0:${timestamp}:${body}`).digest('hex');
    return { 'x-slack-request-timestamp': String(timestamp), 'x-slack-signature': `v0=${digits}` };
  }

  private async post(url: string, body: string, headers: Record<string, string>): Promise<Answer> {
    const sentAt = Date.now();
    try {
      const response = await fetch(url, {
        method: 'POST',
        body,
        headers: { ...headers, ...this.sign(body) },
      });
      if (Date.now() - sentAt > ACK_MS)
        this.faults.push(`A late acknowledgement, after ${Date.now() - sentAt} ms`);
      return { acknowledged: response.ok, status: response.status, body: await response.text() };
    } catch {
      // The app is down.
      return { acknowledged: false, body: '' };
    }
  }

  private async envelope(envelope: Json): Promise<Answer> {
    const payload = await this.sockets.send(envelope);
    return {
      acknowledged: !!payload,
      body: Object.keys(payload ?? {}).length > 0 ? JSON.stringify(payload) : '',
    };
  }
}

import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ApiErrorBody,
  requestOf,
  ROUTES,
  SCHEMAS,
  type Answer,
  type Route,
  type RouteKey,
  type Sent,
} from '@precedent/api';
import type { RemoteSettings } from '@precedent/config';
import { hasCode, messageOf, PATIENTLY, PrecedentError } from '@precedent/contracts';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';

/** A little over the bus's own limit, so that the server gets to say what it waited for. */
const SILENCE_MS = 130_000;
const CONNECT_MS = 10_000;
/** Long enough for a server to restart. */
const RECONNECT_PAUSES_MS = [250, 1000, 2000, 5000, 10_000, 15_000];

/** Calls the routes of the table. It follows no redirect, so the token goes to the configured server alone. */
export class ApiClient {
  constructor(private readonly remote: RemoteSettings) {}

  get url(): string {
    return this.remote.url;
  }

  call<K extends RouteKey>(key: K, input: Sent<K>): Promise<Answer<K>> {
    return this.send(key, input, (body) => SCHEMAS[key].output.parse(body));
  }

  async send<T>(key: RouteKey, input: object, output: (body: unknown) => T): Promise<T> {
    return this.parse(output, await this.read(await this.open(key, input)));
  }

  /** Hears a stream up to the event that `isLast`, connecting again when it breaks. Events may then repeat. */
  async follow<K extends RouteKey>(
    key: K,
    input: Sent<K>,
    isLast: (event: Answer<K>) => boolean,
  ): Promise<Answer<K>> {
    for (let failures = 0; ;) {
      try {
        const response = await this.open(key, input);
        failures = 0;
        for await (const data of this.eventsOf(response)) {
          const event = this.parse((body) => SCHEMAS[key].output.parse(body), data);
          if (isLast(event)) return event;
        }
      } catch (error) {
        if (!hasCode(error, 'unavailable') || ++failures >= RECONNECT_PAUSES_MS.length) throw error;
      }
      await sleep(RECONNECT_PAUSES_MS[failures]);
    }
  }

  private async *eventsOf(response: IncomingMessage): AsyncIterable<string> {
    if (!response.headers['content-type']?.startsWith('text/event-stream')) {
      response.destroy();
      throw this.notPrecedent();
    }
    const events: string[] = [];
    const parser = createParser({ onEvent: ({ data }) => events.push(data) });
    try {
      for await (const chunk of response.setEncoding('utf8')) {
        parser.feed(String(chunk));
        yield* events.splice(0);
      }
    } catch (error) {
      throw this.unreachable(error);
    }
  }

  private async open(key: RouteKey, input: object): Promise<IncomingMessage> {
    const response = await this.connect(key, input).catch((error: unknown) => {
      throw this.unreachable(error);
    });
    const { statusCode: status = 0 } = response;
    if (status >= 200 && status < 300) return response;
    throw this.errorOf(status, await this.read(response));
  }

  /** Not `fetch`, which gives up on an answer after five minutes: a first clone can take longer. */
  private connect(key: RouteKey, input: object): Promise<IncomingMessage> {
    const { method, url, body } = requestOf(key, input);
    const { isSlow }: Route = ROUTES[key];
    const headers = { authorization: `Bearer ${this.remote.token}`, 'content-type': 'application/json' };
    const address = new URL(this.url);
    // Not parsed as a URL, where an id of `..` would name another route.
    const path = address.pathname.replace(/\/$/, '') + url;
    return new Promise((resolve, reject) => {
      const options = { method, path, headers, timeout: CONNECT_MS };
      const request = (address.protocol === 'https:' ? httpsRequest : httpRequest)(address, options, resolve);
      // This takes over from the first timeout once there is a connection.
      request.setTimeout(isSlow ? PATIENTLY.timeoutMs : SILENCE_MS, () =>
        request.destroy(new Error('timed out')),
      );
      request.on('error', reject).end(body);
    });
  }

  private read(response: IncomingMessage): Promise<string> {
    return text(response).catch((error: unknown) => {
      throw this.unreachable(error);
    });
  }

  private parse<T>(output: (body: unknown) => T, json: string): T {
    try {
      return output(JSON.parse(json));
    } catch {
      throw this.notPrecedent();
    }
  }

  /** A token is a setting, so a wrong or weak one is bad input, like any other bad setting. */
  private errorOf(status: number, body: string): PrecedentError {
    const error = ApiErrorBody.safeParse(jsonIn(body)).data?.error;
    if (!error) {
      if (status === 413)
        return new PrecedentError('too-large', `A proxy at ${this.url} refused so large a request.`);
      return status >= 500 ? this.unreachable(`status ${status}`) : this.notPrecedent(` (status ${status})`);
    }
    const { code, message } = error;
    if (code === 'unauthenticated')
      return new PrecedentError('invalid-input', `${this.url} refused the token. ${message}`);
    if (code === 'forbidden') return new PrecedentError('invalid-input', message);
    return new PrecedentError(code === 'rate-limited' ? 'unavailable' : code, message);
  }

  private unreachable(cause: unknown): PrecedentError {
    // With several addresses to try, Node gives a code and no message.
    const why = z.object({ code: z.string() }).safeParse(cause).data?.code ?? messageOf(cause);
    return new PrecedentError(
      'unavailable',
      `Cannot reach ${this.url} (${why}). Check that the server runs, or unset PRECEDENT_URL to work on this machine.`,
    );
  }

  private notPrecedent(detail = ''): PrecedentError {
    return new PrecedentError(
      'internal',
      `${this.url} did not answer as this version of Precedent would${detail}. Check PRECEDENT_URL, and that both are up to date.`,
    );
  }
}

function jsonIn(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

import { Injectable } from '@nestjs/common';
import { log } from '@precedent/telemetry';
import type { Response } from 'express';
import { AuthService } from '../access/auth.service.js';
import type { Caller } from '../access/caller.js';
import { AccessError } from '../http/access-error.js';
import { Output } from '../http/output.service.js';
import type { Events } from './endpoint.js';

const MAX_STREAMS = { each: 20, all: 500 };
/** Well under the minute after which proxies usually close an idle connection. */
const HEARTBEAT_MS = 15_000;

/** Server-sent events. A client that is cut off connects again, and is told everything from the start. */
@Injectable()
export class Streams {
  private readonly open = new Set<Caller>();

  constructor(
    private readonly auth: AuthService,
    private readonly output: Output,
  ) {}

  async send(response: Response, caller: Caller, events: Events): Promise<void> {
    if (response.closed) return;
    const own = [...this.open].filter(({ name }) => name === caller.name);
    if (own.length >= MAX_STREAMS.each || this.open.size >= MAX_STREAMS.all)
      throw new AccessError('rate-limited', 'Too many streams are open. Close some, then try again.', 5);

    const over = new AbortController();
    const stop = (): void => {
      over.abort();
    };
    // The listener ends a stream when the server stops, and a write after that would be an error.
    const write = (text: string): void => {
      if (!response.writableEnded) response.write(`${text}\n\n`);
    };
    const heartbeat = setInterval(() => {
      write(':');
      // A stream must not outlast the session or token that opened it.
      this.auth.authenticate(response.req).catch(stop);
    }, HEARTBEAT_MS);

    this.open.add(caller);
    response.once('close', stop);
    response.setHeader('content-type', 'text/event-stream');
    response.setHeader('cache-control', 'no-store, no-transform').setHeader('x-accel-buffering', 'no');
    write('retry: 1000');
    try {
      for await (const event of events(over.signal)) write(`data: ${this.output.text(event)}`);
    } catch (error) {
      log.warn({ err: error }, 'A stream broke off');
    } finally {
      clearInterval(heartbeat);
      this.open.delete(caller);
      response.end();
    }
  }
}

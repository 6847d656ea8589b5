import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { WebSocketServer, type RawData, type WebSocket } from 'ws';
import { z } from 'zod';
import type { Json } from './shapes.js';
import { APP } from './workspace.js';

/** How long Slack waits for an acknowledgement, on either transport. */
export const ACK_MS = 3000;

const Ack = z.object({ envelope_id: z.string(), payload: z.record(z.string(), z.unknown()).default({}) });

/** Slack's end of Socket Mode. */
export class Sockets {
  private readonly server: WebSocketServer;
  private readonly tickets = new Set<string>();
  private readonly awaited = new Map<string, (payload: Json) => void>();
  private open: WebSocket[] = [];
  private turn = 0;

  constructor(
    http: Server,
    private readonly faults: string[],
  ) {
    this.server = new WebSocketServer({
      server: http,
      verifyClient: ({ req }: { req: { url?: string } }) => this.tickets.delete(req.url ?? ''),
    });
    this.server.on('connection', (socket) => {
      // Each envelope under way listens for the end of its socket.
      this.open.push(socket.setMaxListeners(0));
      socket.on('close', () => (this.open = this.open.filter((each) => each !== socket)));
      socket.on('error', () => undefined);
      socket.on('message', (data) => {
        this.hear(data);
      });
      socket.send(
        JSON.stringify({ type: 'hello', num_connections: this.count, connection_info: { app_id: APP.id } }),
      );
    });
  }

  get count(): number {
    return this.open.length;
  }

  /** A path that is good for one connection. */
  ticket(): string {
    const path = `/link/?ticket=${randomUUID()}`;
    this.tickets.add(path);
    return path;
  }

  /** Gives the acknowledgement's payload, or undefined if none came in time. Connections take turns. */
  async send(envelope: Json): Promise<Json | undefined> {
    const socket = this.open[this.turn++ % this.count];
    if (!socket) return undefined;
    const id = randomUUID();
    const { promise, resolve } = Promise.withResolvers<Json | undefined>();
    const giveUp = (): void => {
      resolve(undefined);
    };
    const timer = setTimeout(giveUp, ACK_MS);
    this.awaited.set(id, resolve);
    socket.once('close', giveUp).send(JSON.stringify({ envelope_id: id, ...envelope }));
    return promise.finally(() => {
      clearTimeout(timer);
      socket.off('close', giveUp);
      this.awaited.delete(id);
    });
  }

  /** With a reason, Slack asks the app to connect anew. Without, the line just goes dead. */
  drop(reason?: string): void {
    for (const socket of this.open.splice(0)) {
      if (reason) socket.send(JSON.stringify({ type: 'disconnect', reason }));
      else socket.terminate();
    }
  }

  close(): void {
    for (const socket of this.server.clients) socket.terminate();
    this.server.close();
  }

  private hear(data: RawData): void {
    const ack = Ack.parse(
      JSON.parse(new TextDecoder().decode(Array.isArray(data) ? Buffer.concat(data) : data)),
    );
    const resolve = this.awaited.get(ack.envelope_id);
    if (resolve) resolve(ack.payload);
    else this.faults.push('A late acknowledgement over Socket Mode');
  }
}

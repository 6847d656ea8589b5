import { join } from 'node:path';
import { PrecedentError } from '@precedent/contracts';
import { tryLock } from '@precedent/sqlite';
import type { Bus } from './bus.js';
import { EventQueue } from './in-process/event-queue.js';
import { InProcessTransport } from './in-process/in-process-transport.js';
import type { NatsLink } from './nats/link.js';
import { TransportBus, type BusOptions } from './transport-bus.js';

const QUEUE_FILE = 'events.db';

export interface PrivateBusOptions extends BusOptions {
  /** A data folder whose dead letters this bus lists, replays and discards. It consumes nothing there. */
  readonly home?: string;
}

/** A bus for one command: its events are not on disk, and retries are brief since a person is waiting. */
export function openPrivateBus({
  home,
  retryDelaysMs = [200, 1000],
  concurrency,
}: PrivateBusOptions = {}): Bus {
  const folder = { queuePath: home && join(home, QUEUE_FILE) };
  return new TransportBus(new InProcessTransport(new EventQueue(':memory:'), folder), {
    retryDelaysMs,
    concurrency,
    maxPostponementMs: 0,
  });
}

/** A bus for services that share a process. Its events survive in `home`, which has one owner at a time. */
export function openEmbeddedBus(home: string, options: BusOptions = {}): Bus {
  const lock = tryLock(join(home, 'events.lock'));
  if (!lock) {
    throw new PrecedentError(
      'conflict',
      `Another Precedent process is serving ${home}. Stop it, or set PRECEDENT_HOME to another folder.`,
    );
  }
  try {
    return new TransportBus(
      new InProcessTransport(new EventQueue(join(home, QUEUE_FILE)), { lock }),
      options,
    );
  } catch (error) {
    lock.release();
    throw error;
  }
}

export interface NatsBusOptions extends BusOptions {
  /** How long a replica may be silent before its event goes to another. Defaults to 20 s. */
  readonly ackWaitMs?: number;
}

// The NATS client loads on first use, so that a command on a private bus does not wait for it.

export async function openNatsBus(url: string, options: NatsBusOptions = {}): Promise<Bus> {
  const { NatsTransport } = await import('./nats/nats-transport.js');
  return new TransportBus(await NatsTransport.open(url, options.ackWaitMs ?? 20_000), options);
}

/** A connection of its own, for another port that lives in NATS. */
export async function connectNats(url: string): Promise<NatsLink> {
  return (await import('./nats/link.js')).NatsLink.open(url);
}

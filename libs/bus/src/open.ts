import { join } from 'node:path';
import { PrecedentError } from '@precedent/contracts';
import { tryLock } from '@precedent/sqlite';
import type { Bus } from './bus.js';
import { EventQueue } from './in-process/event-queue.js';
import { InProcessTransport } from './in-process/in-process-transport.js';
import { TransportBus, type BusOptions } from './transport-bus.js';

/** A bus for one command: nothing is on disk, and retries are brief since a person is waiting. */
export function openPrivateBus(options: BusOptions = { retryDelaysMs: [200, 1000] }): Bus {
  return new TransportBus(new InProcessTransport(new EventQueue(':memory:')), options);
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
    return new TransportBus(new InProcessTransport(new EventQueue(join(home, 'events.db')), lock), options);
  } catch (error) {
    lock.release();
    throw error;
  }
}

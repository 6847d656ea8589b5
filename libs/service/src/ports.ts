import { connectNats, openEmbeddedBus, openNatsBus, openPrivateBus, type Bus } from '@precedent/bus';
import { openRedisCache, openSqliteCache, type Cache } from '@precedent/cache';
import type { Settings } from '@precedent/config';
import { ReviewRequested } from '@precedent/contracts';
import { openJetStreamRecords, openSqliteRecords, type Records } from '@precedent/records';
import { ObservedCache, ObservedRecords } from './observed-stores.js';
import { Runtime } from './runtime.js';

export interface Ports {
  readonly settings: Settings;
  readonly bus: Bus;
  readonly records: Records;
  readonly cache: Cache;
  readonly runtime: Runtime;
}

/** For a one-shot command: a bus of its own, and the records, cache and dead letters of the data folder. */
export function openPrivatePorts(settings: Settings): Promise<Ports> {
  return assemble(
    { settings, runtime: new Runtime(false), cache: openSqliteCache(settings.home) },
    () => openPrivateBus({ home: settings.home, concurrency: concurrencyOf(settings) }),
    () => openSqliteRecords(settings.home, { mayOnlyRead: true }),
  );
}

/** For a server: NATS and Redis where their URLs are set, else the embedded ports, as the queue's one owner. */
export async function openPorts(settings: Settings): Promise<Ports> {
  const { home, natsUrl } = settings;
  const { redis, ackWaitMs } = settings.server;
  const concurrency = concurrencyOf(settings);
  const cache = redis ? openRedisCache(redis) : openSqliteCache(home);
  const ready = { settings, runtime: new Runtime(true), cache };
  if (natsUrl) {
    return assemble(
      ready,
      () => openNatsBus(natsUrl, { ackWaitMs, concurrency }),
      async () => openJetStreamRecords(await connectNats(natsUrl)),
    );
  }
  return assemble(
    ready,
    () => openEmbeddedBus(home, { concurrency }),
    () => openSqliteRecords(home),
  );
}

/** The bus closes first, since the handlers that it waits for may still write records. */
export async function closePorts({ bus, records, cache }: Ports): Promise<void> {
  try {
    await bus.close();
  } finally {
    await Promise.all([records.close(), cache.close()]);
  }
}

function concurrencyOf({ reviewConcurrency }: Settings): Record<string, number> {
  return { [ReviewRequested.name]: reviewConcurrency };
}

async function assemble(
  ready: Omit<Ports, 'bus' | 'records'>,
  openBus: () => Bus | Promise<Bus>,
  openRecords: () => Records | Promise<Records>,
): Promise<Ports> {
  const bus = await openBus();
  try {
    return {
      ...ready,
      bus,
      records: new ObservedRecords(await openRecords()),
      cache: new ObservedCache(ready.cache),
    };
  } catch (error) {
    await bus.close();
    throw error;
  }
}

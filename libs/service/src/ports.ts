import { connectNats, openEmbeddedBus, openNatsBus, openPrivateBus, type Bus } from '@precedent/bus';
import type { Settings } from '@precedent/config';
import { openJetStreamRecords, openSqliteRecords, type Records } from '@precedent/records';

export interface Ports {
  readonly settings: Settings;
  readonly bus: Bus;
  readonly records: Records;
}

/** For a one-shot command: a bus of its own, and the records and dead letters of the data folder. */
export function openPrivatePorts(settings: Settings): Promise<Ports> {
  return assemble(
    settings,
    () => openPrivateBus({ home: settings.home }),
    () => openSqliteRecords(settings.home),
  );
}

/** For a server: NATS when NATS_URL is set, else the embedded bus and records, as their one owner. */
export function openPorts(settings: Settings): Promise<Ports> {
  const { home, natsUrl } = settings;
  if (natsUrl) {
    return assemble(
      settings,
      () => openNatsBus(natsUrl),
      async () => openJetStreamRecords(await connectNats(natsUrl)),
    );
  }
  return assemble(
    settings,
    () => openEmbeddedBus(home),
    () => openSqliteRecords(home),
  );
}

/** The bus closes first, since the handlers that it waits for may still write records. */
export async function closePorts({ bus, records }: Ports): Promise<void> {
  try {
    await bus.close();
  } finally {
    await records.close();
  }
}

async function assemble(
  settings: Settings,
  openBus: () => Bus | Promise<Bus>,
  openRecords: () => Records | Promise<Records>,
): Promise<Ports> {
  const bus = await openBus();
  try {
    return { settings, bus, records: await openRecords() };
  } catch (error) {
    await bus.close();
    throw error;
  }
}

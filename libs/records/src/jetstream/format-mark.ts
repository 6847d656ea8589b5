import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import { DATA_FORMAT, refuseNewerFormat } from '../data-format.js';
import type { Store } from '../store.js';

/** NATS has no place for a bucket's version, so a record holds it, as its own format. With none, it is 1. */
export const MARK_KIND = 'data-format';
const KEY = ['all'];
const Mark = z.object({ restoring: z.boolean() });

/** Refuses a bucket of a newer format. */
export async function readMark(store: Store): Promise<{ format: number; restoring: boolean }> {
  const { stored } = await store.read(MARK_KIND, KEY);
  if (!stored) return { format: 1, restoring: false };
  refuseNewerFormat('The data in NATS', stored.format, DATA_FORMAT);
  return { format: stored.format, ...Mark.parse(JSON.parse(stored.json)) };
}

/** False if another process wrote it at the same moment. */
export async function writeMark(store: Store, restoring: boolean): Promise<boolean> {
  const slot = await store.read(MARK_KIND, KEY);
  return slot.replace({ format: DATA_FORMAT, json: JSON.stringify({ restoring }) });
}

export function halfRestored(): PrecedentError {
  return new PrecedentError(
    'conflict',
    'A restore into this NATS has not finished. Wait for it, or run `precedent restore` again.',
  );
}

/** What a service does before it touches a record. */
export async function requireUsable(store: Store): Promise<void> {
  const { format, restoring } = await readMark(store);
  if (restoring) throw halfRestored();
  if (format < DATA_FORMAT) await writeMark(store, false);
}

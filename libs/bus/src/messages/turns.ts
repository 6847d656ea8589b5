import { digest, RepositoryRef } from '@precedent/contracts';
import { z } from 'zod';
import type { Message } from '../transport.js';

/** Whose turn an event waits for. A digest, so that it fits in a subject and names nobody. */
export const TURN = 'precedent-turn';
const PUBLISHED_AT = 'precedent-published-at';

/** Shared by the events that belong to no repository. */
export const NOBODY = 'nobody';

const Owned = z.object({
  scope: z.string().optional(),
  pull: RepositoryRef.optional(),
  repository: RepositoryRef.optional(),
});

/** Marks an event with the scope or the repository that its payload names, and with the time. */
export function queued({ headers, body }: Message, payload: unknown): Message {
  const { scope, pull, repository } = Owned.safeParse(payload).data ?? {};
  const owner = scope ?? pull ?? repository;
  const turn = owner ? digest([owner], 16) : NOBODY;
  return { headers: { ...headers, [TURN]: turn, [PUBLISHED_AT]: String(Date.now()) }, body };
}

export function turnOf({ headers }: Message): string {
  return headers[TURN]?.match(/^[0-9a-f]{16}$/)?.[0] ?? NOBODY;
}

/** Undefined for an event that does not say when it was published. */
export function secondsQueued({ headers }: Message): number | undefined {
  const since = Number(headers[PUBLISHED_AT]);
  return since > 0 ? Math.max(0, Date.now() - since) / 1000 : undefined;
}

/** Round robin: the turns in order, starting after the one that was served last. */
export function inRotation(turns: Iterable<string>, last: string): string[] {
  const sorted = [...turns].sort();
  return [...sorted.filter((turn) => turn > last), ...sorted.filter((turn) => turn <= last)];
}

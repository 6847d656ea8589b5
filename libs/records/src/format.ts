import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';
import type { Key, RecordKind } from './records.js';
import type { Stored } from './store.js';

/** Checks the value as JSON will give it back, so that nothing is written that cannot be read. */
export function toStored<T>(kind: RecordKind<T>, key: Key, value: T): Stored {
  try {
    const checked = kind.schema.parse(JSON.parse(JSON.stringify(value)));
    return { format: currentFormat(kind), json: JSON.stringify(checked) };
  } catch (error) {
    throw new PrecedentError('invalid-input', `Cannot store ${nameOf(kind, key)}: ${problemIn(error)}.`);
  }
}

export function fromStored<T>(kind: RecordKind<T>, key: Key, stored: Stored): T {
  refuseNewer(kind, key, stored);
  try {
    const pending = kind.migrations?.slice(stored.format - 1) ?? [];
    return kind.schema.parse(pending.reduce<unknown>((value, next) => next(value), JSON.parse(stored.json)));
  } catch (error) {
    throw new PrecedentError(
      'internal',
      `Cannot read ${nameOf(kind, key)}: ${problemIn(error)}. Restore it from a backup, or delete it.`,
    );
  }
}

export function refuseNewer<T>(kind: RecordKind<T>, key: Key, { format }: Stored): void {
  if (format <= currentFormat(kind)) return;
  throw new PrecedentError(
    'conflict',
    `A newer Precedent wrote ${nameOf(kind, key)} (format ${format}; this one reads up to ${currentFormat(kind)}). Upgrade Precedent.`,
  );
}

export function nameOf<T>(kind: RecordKind<T>, key: Key): string {
  return `the ${kind.name} record ${JSON.stringify(key.map((part) => part.slice(0, 100)))}`;
}

function currentFormat<T>(kind: RecordKind<T>): number {
  return (kind.migrations?.length ?? 0) + 1;
}

/** Names the field and never quotes the value, as the JSON parser's own message would. */
function problemIn(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  return issue ? `${issue.path.join('.') || 'its value'} is not valid (${issue.message})` : 'it is malformed';
}

import { createHash } from 'node:crypto';

/** A stable id for JSON values, as hex. Stored ids depend on it, so its output must never change. */
export function digest(parts: readonly unknown[], length = 32): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, length);
}

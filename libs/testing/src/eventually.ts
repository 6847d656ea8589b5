import { setTimeout as sleep } from 'node:timers/promises';
import { within } from './within.js';

const PATIENCE_MS = 60_000;

/** Runs `check` until it stops throwing, and gives its result. In the end it fails with the last error. */
export async function eventually<T>(check: () => T | Promise<T>, patienceMs = PATIENCE_MS): Promise<T> {
  const deadline = Date.now() + patienceMs;
  const hung = (): Error => new Error(`This check never answered: ${String(check)}`);
  for (;;) {
    try {
      return await within(patienceMs, check(), hung);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}

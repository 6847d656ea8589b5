import { setTimeout as sleep } from 'node:timers/promises';
import { within } from './within.js';

const PATIENCE_MS = 60_000;
const SHORTEST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;

/** Runs `check` until it stops throwing, and gives its result. In the end it fails with the last error. */
export async function eventually<T>(check: () => T | Promise<T>, patienceMs = PATIENCE_MS): Promise<T> {
  const deadline = Date.now() + patienceMs;
  const hung = (): Error => new Error(`This check never answered: ${String(check)}`);
  for (;;) {
    const started = Date.now();
    try {
      return await within(patienceMs, check(), hung);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      // A costly check is made less often, or it takes the processor from the work that it waits for.
      await sleep(Math.min(SHORTEST_PAUSE_MS + 4 * (Date.now() - started), LONGEST_PAUSE_MS));
    }
  }
}

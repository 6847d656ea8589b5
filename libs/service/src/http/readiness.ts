import { log } from '@precedent/telemetry';
import { z } from 'zod';
import { inTime } from '../in-time.js';
import type { Ports } from '../ports.js';

const PATIENCE_MS = 2000;

/** Never written: reading it only shows that the store answers. */
const Probe = { name: 'readiness', schema: z.unknown() };

/** The cache is left out, since every service works without it. */
export async function unreachablePorts({ bus, records }: Ports): Promise<string[]> {
  const checks = { bus: () => bus.check(), records: () => records.collection(Probe).get(['probe']) };
  const failed = await Promise.all(
    Object.entries(checks).map(async ([port, check]) => {
      try {
        await inTime(PATIENCE_MS, check());
        return [];
      } catch (error) {
        log.debug({ port, err: error }, 'Not ready');
        return [port];
      }
    }),
  );
  return failed.flat();
}

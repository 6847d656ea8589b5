// Sends pull request events to a cluster on loopback while its parts fail, and checks that nothing is lost or doubled.
import { parseArgs } from 'node:util';
import { Cluster } from '@precedent/testing';
import { z } from 'zod';
import { runFaults } from './run.js';
import { Watchdog } from './watchdog.js';

const positive = (fallback) => z.coerce.number().positive().default(fallback);
const Options = z.object({
  seed: z.string().default('1'),
  events: positive(500),
  perSecond: positive(2),
  /** In each, every service loses a replica, and NATS and Redis restart. */
  rounds: positive(4),
  replicas: positive(2),
  ackWaitSeconds: positive(20),
  /** Longer than all of an event's retries. */
  settleSeconds: positive(900),
  /** For the whole run. */
  deadlineSeconds: positive(3600),
  /** Where to keep what the services printed. */
  logFile: z.string().optional(),
});

const flags = Object.fromEntries(Object.keys(Options.shape).map((name) => [name, { type: 'string' }]));
const options = Options.parse(parseArgs({ options: flags }).values);
const watchdog = new Watchdog(options.deadlineSeconds);
const report = await Cluster.run((cluster) => runFaults(cluster, options, watchdog));
console.log(JSON.stringify({ options, ...report }, null, 2));
process.exitCode = report.failures.length > 0 ? 1 : 0;

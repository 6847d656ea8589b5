// Reviews a minute, webhook latency and memory, on a cluster on loopback with one replica of each service.
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { Cluster } from '@precedent/testing';
import { z } from 'zod';
import { inherited } from '../bench/review/precedent.js';
import { startWorld } from '../faults/world.js';
import { measureIntake } from './intake.js';
import { FILES, measureReviews, noticesOfNewest, openPulls, teach } from './reviews.js';
import { clusterPids, withUsage } from './usage.js';

const REPOSITORIES = 4;
const WARM_UP_PULLS = 2 * REPOSITORIES;
const TARGET_P99_MS = 100;

const positive = (fallback) => z.coerce.number().int().positive().default(fallback);
const Options = z.object({ pulls: positive(40), perSecond: positive(500), seconds: positive(20) });
const flags = Object.fromEntries(Object.keys(Options.shape).map((name) => [name, { type: 'string' }]));
const options = Options.parse(parseArgs({ options: flags }).values);
const machine = { cpu: cpus()[0].model, cores: cpus().length, loadAtStart: loadavg()[0] };

const report = await Cluster.run(async (cluster) => {
  await using world = await startWorld(REPOSITORIES, FILES);
  const { host, settings } = world;
  const pulls = await openPulls(host, WARM_UP_PULLS + options.pulls);
  await cluster.start(settings, { preferQdrant: true, imageEnv: inherited() });
  try {
    for (const repository of host.repositories)
      await repository.sendWebhooksTo(`${cluster.urlOf('ingest')}/webhooks/github`);
    await measureReviews(cluster, world, pulls.splice(0, REPOSITORIES));
    await teach(cluster);
    await measureReviews(cluster, world, pulls.splice(0, WARM_UP_PULLS - REPOSITORIES));

    const pids = clusterPids();
    console.error(`Reviewing ${pulls.length} pull requests`);
    const reviews = await withUsage(pids, pulls.length, () => measureReviews(cluster, world, pulls));
    const notices = await noticesOfNewest(cluster);
    console.error(`Sending ${options.perSecond} webhooks a second for ${options.seconds} s`);
    const intake = await measureIntake(cluster, host, pulls, options, pids);
    return { index: cluster.qdrant ? 'Qdrant' : 'embedded', reviews: { ...reviews, notices }, intake };
  } finally {
    await cluster.stopServices('SIGKILL');
  }
});

console.log(JSON.stringify({ options, machine, ...report }, null, 2));
const { sent, stored, ms } = report.intake;
process.exitCode = stored === sent && ms.p99 < TARGET_P99_MS ? 0 : 1;

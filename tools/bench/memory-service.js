// The memory service on a private bus, for the benchmarks that time one request to it.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Settings } from '@precedent/config';
import { memory } from '@precedent/memory';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { Embedder } from '../../apps/memory/dist/embedding/embedder.service.js';
import { QuickEmbedder } from '../../apps/memory/dist/embedding/quick-embedder.service.js';
import { vectorOf } from './synthetic.js';

// The model's own time does not depend on the number of memories, and is left out.
Embedder.prototype.modelId = Embedder.prototype.expectedId = async () => 'synthetic';
Embedder.prototype.embed = async (texts) =>
  texts.map((text) => ({ model: 'synthetic', vector: vectorOf(text) }));
QuickEmbedder.prototype.embed = (_model, texts) => Embedder.prototype.embed(texts);

export function percentile(values, share) {
  return Number(values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(1));
}

/** A request's reply, with the milliseconds that it took by the clock and on the processor. */
export async function timed(request) {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const reply = await request();
  const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(cpuAtStart)];
  if (reply.notices.length > 0) throw new Error(`Memory did less than it should: ${reply.notices.join(' ')}`);
  return { reply, wall, cpu: (user + system) / 1000 };
}

/** Prints the table that `measure` makes with an empty memory. */
export async function printMeasured(measure) {
  const home = mkdtempSync(join(tmpdir(), 'precedent-bench-'));
  try {
    const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: home }));
    const service = await startService(memory, ports);
    const table = await measure(ports.bus);
    console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
    console.table(table);
    await service.close();
    await closePorts(ports);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

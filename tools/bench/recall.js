// Times one recall through the bus, from request to reply, as a scope grows: `npm run bench:recall -- [SIZE...]`.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Settings } from '@precedent/config';
import { StoreRows, Recall } from '@precedent/contracts';
import { memory } from '@precedent/memory';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { Embedder } from '../../apps/memory/dist/embedding/embedder.service.js';
import { QuickEmbedder } from '../../apps/memory/dist/embedding/quick-embedder.service.js';
import { code, row, vectorOf } from './synthetic.js';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const WARM_UP = 20;
const QUERIES = 200;
const IMPORT_BATCH = 500;
const scope = 'bench';

// The model's own time does not depend on the number of memories, and is left out.
Embedder.prototype.modelId = Embedder.prototype.expectedId = async () => 'synthetic';
Embedder.prototype.embed = async (texts) =>
  texts.map((text) => ({ model: 'synthetic', vector: vectorOf(text) }));
QuickEmbedder.prototype.embed = (_model, texts) => Embedder.prototype.embed(texts);

async function timeRecall(bus) {
  const queries = [{ id: 'q', ...code() }];
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const { results, notices } = await bus.request(Recall, { scope, queries, limit: 8 });
  const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(cpuAtStart)];
  if (notices.length > 0) throw new Error(`Recall did less than it should: ${notices.join(' ')}`);
  return { wall, cpu: (user + system) / 1000, found: results[0].memories.length };
}

function percentile(values, share) {
  return Number(values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(1));
}

async function measure(bus) {
  const runs = [];
  for (let n = 0; n < WARM_UP + QUERIES; n++) runs.push(await timeRecall(bus));
  const of = (figure) => runs.slice(WARM_UP).map((run) => run[figure]);
  return {
    'p50 ms': percentile(of('wall'), 0.5),
    'p95 ms': percentile(of('wall'), 0.95),
    'CPU p50 ms': percentile(of('cpu'), 0.5),
    'CPU p95 ms': percentile(of('cpu'), 0.95),
    'median found': percentile(of('found'), 0.5),
    load: Number(loadavg()[0].toFixed(1)),
  };
}

const home = mkdtempSync(join(tmpdir(), 'precedent-bench-'));
try {
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: home }));
  const service = await startService(memory, ports);
  const table = {};
  let stored = 0;
  for (const size of SIZES) {
    console.error(`Storing ${size} memories…`);
    while (stored < size) {
      const rows = Array.from({ length: Math.min(IMPORT_BATCH, size - stored) }, () => row(stored++));
      await ports.bus.request(StoreRows, { scope, rows });
    }
    table[size] = await measure(ports.bus);
  }
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  console.table(table);
  await service.close();
  await closePorts(ports);
} finally {
  rmSync(home, { recursive: true, force: true });
}

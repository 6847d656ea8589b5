// Times one recall through the bus, from request to reply, as a scope grows: `npm run bench:recall -- [SIZE...]`.
import { loadavg } from 'node:os';
import { StoreRows, Recall } from '@precedent/contracts';
import { percentile, printMeasured, timed } from './memory-service.js';
import { code, row } from './synthetic.js';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const WARM_UP = 20;
const QUERIES = 200;
const IMPORT_BATCH = 500;
const scope = 'bench';

async function timeRecall(bus) {
  const queries = [{ id: 'q', ...code() }];
  const { reply, wall, cpu } = await timed(() => bus.request(Recall, { scope, queries, limit: 8 }));
  return { wall, cpu, found: reply.results[0].memories.length };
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

await printMeasured(async (bus) => {
  const table = {};
  let stored = 0;
  for (const size of SIZES) {
    console.error(`Storing ${size} memories…`);
    while (stored < size) {
      const rows = Array.from({ length: Math.min(IMPORT_BATCH, size - stored) }, () => row(stored++));
      await bus.request(StoreRows, { scope, rows });
    }
    table[size] = await measure(bus);
  }
  return table;
});

// Times the lessons of one rulebook through the bus, from request to reply: `npm run bench:rulebook -- [LESSONS]`.
import { loadavg } from 'node:os';
import { dirname } from 'node:path';
import { AddMemory, GetLessons, RULEBOOK_TOKENS, ruleTokens, StoreRows } from '@precedent/contracts';
import { percentile, printMeasured, timed } from './memory-service.js';
import { code, row } from './synthetic.js';

const LESSONS = Number(process.argv[2] ?? 2000);
const FILES = 10;
const RUNS = 30;
const IMPORT_BATCH = 500;
const scope = 'example.com/bench/api';

/** A quarter are for a folder, a quarter came up in one file, and the rest have no path. */
function lesson(n) {
  const { path } = code();
  return { ...row(n * 10), path: [dirname(path), path][n % 4] };
}

/** Each run is of another change, so that no search is answered from the cache. */
async function measure(bus, queryCount, before = async () => {}) {
  const runs = [];
  for (let n = 0; n < RUNS; n++) {
    await before(n);
    const hunks = Array.from({ length: FILES }, (_, at) => ({ id: String(at), ...code() }));
    const paths = hunks.map(({ path }) => path);
    const request = { scope, paths, budgetTokens: RULEBOOK_TOKENS, queries: hunks.slice(0, queryCount) };
    runs.push(await timed(() => bus.request(GetLessons, request)));
  }
  const tokens = runs.map(({ reply }) => reply.rules.reduce((sum, rule) => sum + ruleTokens(rule), 0));
  if (Math.max(...tokens) > RULEBOOK_TOKENS) throw new Error('A rulebook is over its budget.');
  const of = (figure) => runs.map((run) => run[figure]);
  return {
    'p50 ms': percentile(of('wall'), 0.5),
    'p95 ms': percentile(of('wall'), 0.95),
    'CPU p50 ms': percentile(of('cpu'), 0.5),
    'most tokens': Math.max(...tokens),
    rules: runs.at(-1).reply.rules.length,
    omitted: runs.at(-1).reply.omitted,
    load: Number(loadavg()[0].toFixed(1)),
  };
}

await printMeasured(async (bus) => {
  for (let stored = 0; stored < LESSONS;) {
    const rows = Array.from({ length: Math.min(IMPORT_BATCH, LESSONS - stored) }, () => lesson(stored++));
    await bus.request(StoreRows, { scope, rows });
  }
  const teach = (n) => bus.request(AddMemory, { scope, text: `Lesson ${n} is new.` });
  return {
    'cold, after a write': await measure(bus, 0, teach),
    warm: await measure(bus, 0),
    'warm, searching for 1 hunk': await measure(bus, 1),
    [`warm, searching for ${FILES} hunks`]: await measure(bus, FILES),
  };
});

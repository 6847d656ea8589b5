// Times whole reviews on a real Gitea, with a model that answers at once. See docs/performance.md.
import { cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { tempDir } from '@precedent/testing';
import { removeTempDirs } from '../../../libs/testing/dist/temp-dir.js';
import { Changes } from './changes.js';
import { asCommand } from './command.js';
import { SCOPE, startGitea, WorkingCopy } from './gitea.js';
import { prepareMemories } from './memories.js';
import { startModelStub } from './model-stub.js';
import { startPrAgent } from './pr-agent.js';
import { startPrecedent } from './precedent.js';
import { besidePrAgent, firstAndCached, tenTimes } from './pull-requests.js';
import { printRequests, report } from './report.js';
import { readSources } from './sources.js';

const PARTS = { webhook: firstAndCached, scale: tenTimes, 'pr-agent': besidePrAgent, command: asCommand };
const USAGE = `npm run bench -- [CLONE] [--only ${Object.keys(PARTS).join(',')}] [--runs N] [--warm-up N]
  [--memories N] [--pr-agent PYTHON] [--requests] [--profile DIR]`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    runs: { type: 'string', default: '7' },
    'warm-up': { type: 'string', default: '2' },
    memories: { type: 'string', default: '10000' },
    'pr-agent': { type: 'string' },
    requests: { type: 'boolean' },
    profile: { type: 'string' },
  },
});
// npm runs a script in the package's folder, and says where it was called from.
const given = (path) => path && resolve(process.env.INIT_CWD ?? '.', path);
const [python, clone] = [given(options['pr-agent']), given(positionals[0]) ?? process.cwd()];
const parts = options.only?.split(',') ?? Object.keys(PARTS).filter((part) => python || part !== 'pr-agent');
const [runs, warmUp, count] = [options.runs, options['warm-up'], options.memories].map(Number);
const isRunnable = (part) => Object.hasOwn(PARTS, part) && (python || part !== 'pr-agent');
if (!parts.every(isRunnable) || !(runs >= 1 && warmUp >= 0 && count >= 1)) {
  console.error(`Usage: ${USAGE}`);
  process.exit(2);
}

await using stack = new AsyncDisposableStack();
stack.defer(removeTempDirs);
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => stack.disposeAsync().finally(() => process.exit(1)));

const { sources, total } = readSources(clone);
const memories = prepareMemories({ clone, sources, scope: SCOPE, count });
const world = {
  python,
  profile: given(options.profile),
  copy: new WorkingCopy(clone),
  changes: new Changes(sources),
};
if (parts.includes('command')) world.commandHome = memories.copyTo(tempDir());
if (parts.some((part) => part !== 'command')) {
  console.error('Starting Gitea and the server…');
  world.home = memories.copyTo(tempDir());
  world.model = stack.use(await startModelStub());
  world.gitea = await startGitea(world.copy, stack);
  world.precedent = await startPrecedent(world, stack);
}
if (parts.includes('pr-agent')) world.prAgent = await startPrAgent(world, stack);

const samples = {};
for (const part of parts) {
  // The webhook part has warmed up all that this one uses.
  const isWarm = part === 'scale' && Object.hasOwn(samples, 'first');
  for (let run = isWarm ? 0 : -warmUp; run < runs; run++) {
    const measured = Object.entries(await PARTS[part](world));
    const times = measured.map(([row, { ms }]) => `${row} ${Math.round(ms)} ms`).join(', ');
    console.error(`${part}, ${run < 0 ? 'warming up' : `${run + 1} of ${runs}`}: ${times}`);
    if (run >= 0) for (const [row, sample] of measured) (samples[row] ??= []).push(sample);
  }
}

if (options.requests) for (const [row, all] of Object.entries(samples)) printRequests(row, all.at(-1));
console.log(
  `\n${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
);
console.log(`${total} files, ${count} memories, ${runs} runs after ${warmUp} to warm up`);
if (world.prAgent) console.log(`PR-Agent ${world.prAgent.version}`);
report(samples);

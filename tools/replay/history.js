// Replays a repository's history through the gateway, memory and graph services:
// `npm run replay:history -- CLONE [reverts] [ordinary] [fragility]`. Misses and findings go to stderr.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Settings } from '@precedent/config';
import {
  AssessFragility,
  ConsultHistory,
  DescribeChange,
  LearnHistory,
  PATIENTLY,
  PinRepository,
} from '@precedent/contracts';
import { gateway } from '@precedent/gateway';
import { memory } from '@precedent/memory';
import { closePorts, openPrivatePorts, startServices } from '@precedent/service';
import { defaultLogLevel } from '@precedent/telemetry';
import { HistoryModule } from '../../apps/graph/dist/history/history.module.js';
import { TrendReader } from '../../apps/graph/dist/history/trends/trend-reader.service.js';
import { replayFragility } from './fragility.js';
import { Repository } from './repository.js';
import { replayReverts } from './reverts.js';

const LEARNED_COMMITS = 10_000;
const ORDINARY_COMMITS = 600;
const scope = 'replay';
const [source, ...asked] = process.argv.slice(2);
if (!source) throw new Error('Name a clone: npm run replay:history -- CLONE');
const wants = (part) => asked.length === 0 || asked.includes(part);

/** With git's share, on Linux. */
function cpuSeconds() {
  if (process.platform !== 'linux') return NaN;
  const ticks = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(11, 15);
  return ticks.reduce((sum, each) => sum + Number(each), 0) / 100;
}

async function report(name, work) {
  const [start, cpu] = [performance.now(), cpuSeconds()];
  const result = await work();
  const time = `${((performance.now() - start) / 1000).toFixed(1)} s, ${(cpuSeconds() - cpu).toFixed(1)} s of CPU`;
  console.log(`${name} (${time})`, result);
}

async function learn(bus, dir) {
  const change = await bus.request(PinRepository, { from: { dir } });
  const total = { commits: 0, reverts: 0, fixes: 0, memories: 0 };
  for (let left = 1; left > 0;) {
    const step = await bus.request(LearnHistory, { scope, change }, PATIENTLY);
    for (const count of Object.keys(total)) total[count] += step[count];
    left = step.left;
  }
  return total;
}

async function replayOrdinary({ commits, review, note }) {
  const ordinary = commits
    .filter(({ parent, subject }) => parent && !/revert/i.test(subject))
    .slice(0, ORDINARY_COMMITS);
  const tally = { commits: ordinary.length, withFindings: 0, revert: 0, fix: 0 };
  for (const { id, parent, subject } of ordinary) {
    const detections = await review(parent, id);
    tally.withFindings += Math.sign(detections.length);
    for (const { anchor, title, path, line } of detections) {
      tally[anchor.split(' ')[0]] += 1;
      note(`${id.slice(0, 9)} ${subject}\n    ${path}:${line} ${title}`);
    }
  }
  return tally;
}

defaultLogLevel('silent');
const home = mkdtempSync(join(tmpdir(), 'precedent-replay-'));
try {
  const repository = new Repository(resolve(source), join(home, 'clone.git'));
  const ports = await openPrivatePorts(
    new Settings({ PRECEDENT_HOME: home, PRECEDENT_EMBEDDING_MODEL: 'none' }),
  );
  const services = await startServices([gateway, memory, { name: 'graph', module: HistoryModule }], ports);
  const { bus } = ports;
  const changeOf = (base, head) => ({ kind: 'git', repo: repository.dir, base, head });
  const replay = {
    repository,
    commits: repository.log(`-${LEARNED_COMMITS}`),
    note: console.error,
    // All is learned once, at the tip. A review then uses only the ancestors of its base.
    async review(base, head) {
      const change = changeOf(base, head);
      const paths = (await bus.request(DescribeChange, { change })).files.map(({ path }) => path);
      return (await bus.request(ConsultHistory, { scope, change, paths, touched: paths })).detections;
    },
    async fragile(base, paths) {
      const { fragile } = await bus.request(AssessFragility, { scope, change: changeOf(base, base), paths });
      return fragile.map(({ path }) => path);
    },
  };

  if (wants('fragility')) await report('Fragility', () => replayFragility(replay));
  // Trends make no findings, and reading the log anew for every base would take most of the time.
  TrendReader.prototype.read = async () => ({ fragile: [], partners: [], hasLessons: false });
  if (wants('reverts') || wants('ordinary')) await report('Learning', () => learn(bus, repository.dir));
  if (wants('reverts')) await report('Reverted commits', () => replayReverts(replay));
  if (wants('ordinary')) await report('Ordinary commits', () => replayOrdinary(replay));
  await services.close();
  await closePorts(ports);
} finally {
  rmSync(home, { recursive: true, force: true });
}

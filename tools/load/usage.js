import { readFileSync } from 'node:fs';

const MS_PER_TICK = 10;
const SAMPLE_MS = 1000;

/** Undefined for a process that has just ended. */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return undefined;
  }
}

const childrenOf = (pid) => (read(pid, `task/${pid}/children`) ?? '').split(' ').filter(Boolean);

/** The services and servers that this process has started, by name. */
export function clusterPids() {
  const NAME = /apps\/(\w+)\/dist\/main\.js|(nats|redis)-server|(qdrant)-front/;
  const named = childrenOf(process.pid).map((pid) => [
    NAME.exec(read(pid, 'cmdline') ?? '')
      ?.slice(1)
      .find(Boolean),
    pid,
  ]);
  return Object.fromEntries(named.filter(([name]) => name));
}

/** The CPU time and resident memory of a process with its children, such as git and the embedding model. Linux only. */
function usageOf(pid) {
  const [stat, status] = [read(pid, 'stat'), read(pid, 'status')];
  if (!stat || !status) return { cpuMs: 0, megabytes: 0 };
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  const children = childrenOf(pid).map(usageOf);
  const own = {
    cpuMs: ticks.reduce((sum, count) => sum + Number(count), 0) * MS_PER_TICK,
    megabytes: Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024,
  };
  return children.reduce(
    (sum, one) => ({ cpuMs: sum.cpuMs + one.cpuMs, megabytes: sum.megabytes + one.megabytes }),
    own,
  );
}

/** Runs `work`, and gives for each named process its CPU time for one of `count` things, and its peak memory. */
export async function withUsage(pids, count, work) {
  const sample = () => Object.entries(pids).map(([name, pid]) => ({ name, ...usageOf(pid) }));
  const samples = [sample()];
  const timer = setInterval(() => samples.push(sample()), SAMPLE_MS);
  const result = await work().finally(() => clearInterval(timer));
  samples.push(sample());
  const usage = samples[0].map(({ name, cpuMs, megabytes }, at) => [
    name,
    {
      cpuMsEach: Number(((samples.at(-1)[at].cpuMs - cpuMs) / count).toFixed(2)),
      megabytesBefore: Math.round(megabytes),
      megabytesAtPeak: Math.round(Math.max(...samples.map((one) => one[at].megabytes))),
    },
  ]);
  return { ...result, usage: Object.fromEntries(usage) };
}

// Times the impact of a change through the bus, gateway included: `npm run bench:impact -- [FILES...]`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { AssessImpact, DescribeChange, OpenGitChange, PATIENTLY } from '@precedent/contracts';
import { withServices } from '../imports/services.js';
import { writeRepository } from './synthetic-repository.js';

const EDITS = 10;

/** The graph service's part of a review, which has opened and described the change by then. */
async function timeImpact(bus, dir, head, base = 'main') {
  const change = await bus.request(OpenGitChange, { dir, base, head });
  const { files } = await bus.request(DescribeChange, { change });
  const request = { scope: 'bench', change, files, useMemory: false, withCallSites: false };
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  const { impact, parsed, notices } = await bus.request(AssessImpact, request, PATIENTLY);
  const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(cpuAtStart)];
  if (notices.length > 0) throw new Error(`The impact is less than it should be: ${notices.join(' ')}`);
  return {
    wall,
    cpu: (user + system) / 1000,
    parsed,
    reached: impact.nodes.length + (impact.omitted?.nodes ?? 0),
  };
}

function row(runs) {
  const at = (figure, share) =>
    Math.round(runs.map((run) => run[figure]).sort((a, b) => a - b)[Math.ceil(share * runs.length) - 1]);
  return {
    'p50 ms': at('wall', 0.5),
    'p95 ms': at('wall', 0.95),
    'CPU p50 ms': at('cpu', 0.5),
    parsed: at('parsed', 0.5),
    reached: at('reached', 0.5),
    'peak MB': Math.round(process.resourceUsage().maxRSS / 1024),
    load: Number(loadavg()[0].toFixed(1)),
  };
}

const PHASES = {
  cold: async (bus, dir) => ({ 'cold index': row([await timeImpact(bus, dir, 'edit-0')]) }),
  again: async (bus, dir) => ({ 'new process, same change': row([await timeImpact(bus, dir, 'edit-0')]) }),
  async warm(bus, dir) {
    const series = async (kind, base = () => 'main') => {
      const runs = [];
      for (let n = 1; n <= EDITS; n++) runs.push(await timeImpact(bus, dir, `${kind}-${n}`, base(n)));
      return row(runs);
    };
    return {
      'new process, new commit': row([await timeImpact(bus, dir, 'leaf-0')]),
      'new commit, few dependents': await series('leaf'),
      'new commit, nearly all downstream': await series('edit'),
      'the same change again': await series('edit'),
      'new commit that also adds a file': await series('add'),
      'new base, few dependents': await series('next', (n) => `edit-${n}`),
    };
  },
};

const [first, root] = process.argv.slice(2);
if (Object.hasOwn(PHASES, first)) {
  const table = await withServices(join(root, 'home'), (bus) => PHASES[first](bus, join(root, 'repository')));
  console.log(JSON.stringify(table));
} else {
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  for (const size of first ? process.argv.slice(2).map(Number) : [5000, 50_000]) {
    const folder = mkdtempSync(join(tmpdir(), 'precedent-bench-'));
    try {
      const bytes = await writeRepository(join(folder, 'repository'), size, EDITS);
      console.log(`${size} files, ${Math.round(bytes / 1e6)} MB`);
      // A process for each, so that its peak memory is its own.
      const phase = (name) =>
        JSON.parse(
          execFileSync(process.execPath, [import.meta.filename, name, folder], {
            env: { ...process.env, PRECEDENT_LOG_LEVEL: 'silent' },
          }),
        );
      console.table({ ...phase('cold'), ...phase('again'), ...phase('warm') });
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

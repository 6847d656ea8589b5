import { Settings } from '@precedent/config';
import { AssessImpact, digest, ListTree, ReadBlobs } from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { tempDir } from '@precedent/testing';
import { ImpactModule } from '../../src/impact/impact.module.js';

const BASE = { 'a.ts': 'export const a = 1;', 'b.ts': "import { a } from './a';", 'c.py': 'x = 1' };
const blobOf = (text) => digest([text], 40);

/** One process's life. The test stands in for the gateway, and no history answers. */
async function assess(home, text, { unreadable = '' } = {}) {
  const head = { ...BASE, 'a.ts': text };
  const asked = [];
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: home }));
  await ports.bus.respond('gateway', ListTree, async ({ at }) => ({
    files: Object.entries(at === 'head' ? head : { 'a.ts': BASE['a.ts'] }).map(([path, text]) => ({
      path,
      blob: blobOf(text),
      size: 1,
    })),
  }));
  await ports.bus.respond('gateway', ReadBlobs, async ({ blobs: [blob] }) => {
    const found = [text, ...Object.values(BASE)].find((each) => blobOf(each) === blob);
    asked.push(found);
    return { blobs: [{ blob, text: found === unreadable ? undefined : found }] };
  });
  const service = await startService({ name: 'graph', module: ImpactModule }, ports);
  try {
    const reply = await ports.bus.request(AssessImpact, {
      scope: 'team',
      change: { kind: 'git', repo: '.', head: blobOf(text) },
      files: [{ path: 'a.ts', change: 'modified', additions: 1, deletions: 1 }],
      useMemory: true,
      withCallSites: false,
    });
    return { ...reply, asked };
  } finally {
    await service.close();
    await closePorts(ports);
  }
}

test('a new commit costs only its changed files, also in a new process', async () => {
  const home = tempDir();
  const cold = await assess(home, 'export const a = 2;');
  const warm = await assess(home, 'export const a = 3;');

  expect([cold.asked.length, warm.asked]).toEqual([4, ['export const a = 3;']]);
  expect(warm.impact).toEqual(cold.impact);
  expect(warm.impact.edges).toEqual([{ from: 'b.ts', to: 'a.ts' }]);
});

test('it says what it could not read, and asks again next time', async () => {
  const home = tempDir();
  const { notices } = await assess(home, 'export const a = 2;', { unreadable: BASE['b.ts'] });

  expect(notices).toEqual([
    expect.stringContaining('imports of b.ts'),
    expect.stringContaining('No file is marked red'),
  ]);
  expect((await assess(home, 'export const a = 2;')).asked).toEqual([BASE['b.ts']]);
});

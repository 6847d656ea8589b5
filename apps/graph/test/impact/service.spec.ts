import { Settings } from '@precedent/config';
import {
  AssessFragility,
  AssessImpact,
  digest,
  ListNeighbours,
  ListTree,
  ReadBlobs,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { bytesUnder, tempDir } from '@precedent/testing';
import { ImpactModule } from '../../src/impact/impact.module.js';

const BASE = { 'a.ts': 'export const a = 1;', 'b.ts': "import { a } from './a';", 'c.py': 'x = 1' };
const blobOf = (text) => digest([text], 40);
const a = (value) => ({ 'a.ts': `export const a = ${value};` });

/** One process's life. The test stands in for the gateway, and for history if it is given `fragile` files. */
async function inProcess(
  home,
  work,
  { base = BASE, unreadable = '', fragile = undefined, message = '' } = {},
) {
  const [asked, listed, heads] = [[], [], new Map()];
  const ports = await openPrivatePorts(new Settings({ PRECEDENT_HOME: home }));
  await ports.bus.respond('gateway', ListTree, async ({ change, at, changedOnly }) => {
    const edits = heads.get(change.head);
    if (!changedOnly) listed.push(at);
    const files = Object.entries(at === 'head' ? { ...base, ...edits } : base)
      .filter(([path, text]) => text !== null && (!changedOnly || path in edits))
      .map(([path, text]) => ({ path, blob: blobOf(text), size: 1 }));
    return { files };
  });
  await ports.bus.respond('gateway', ReadBlobs, async ({ change, blobs }) => {
    const texts = new Map(
      [base, heads.get(change.head)].flatMap(Object.values).map((text) => [blobOf(text), text]),
    );
    asked.push(...blobs.map((blob) => texts.get(blob)));
    return {
      blobs: blobs.map((blob) => ({
        blob,
        text: texts.get(blob) === unreadable ? undefined : texts.get(blob),
      })),
    };
  });
  if (fragile) {
    await ports.bus.respond('history', AssessFragility, async ({ paths }) => ({
      fragile: fragile.filter(({ path }) => paths.includes(path)),
    }));
  }
  const about = (edits) => {
    const head = blobOf([edits, message]);
    heads.set(head, edits);
    return { scope: 'team', change: { kind: 'git', repo: '.', base: blobOf(base), head } };
  };
  const assess = (edits) => {
    const files = Object.entries(edits).map(([path, text]) => {
      const change = text === null ? 'deleted' : path in base ? 'modified' : 'added';
      return { path, change, additions: 1, deletions: 1 };
    });
    return ports.bus.request(AssessImpact, { ...about(edits), files, useMemory: true, withCallSites: false });
  };
  const neighbours = (edits, path, limit) =>
    ports.bus.request(ListNeighbours, { ...about(edits), path, limit });
  const service = await startService({ name: 'graph', module: ImpactModule }, ports);
  try {
    return { ...(await work(assess, neighbours)), asked, listed };
  } finally {
    await service.close();
    await closePorts(ports);
  }
}

const assessOnce = (home, edits, options?) => inProcess(home, (assess) => assess(edits), options);

test.each([0, 200])('with %d more files, a new commit costs a new process only its own', async (count) => {
  const more = Array.from({ length: count }, (_, n) => [`f${n}.ts`, `export const f = ${n};`]);
  const [home, base] = [tempDir(), { ...BASE, ...Object.fromEntries(more) }];
  const cold = await assessOnce(home, a(2), { base });
  const warm = await assessOnce(home, a(3), { base });

  expect([cold.asked.length, warm.asked]).toEqual([4 + count, ['export const a = 3;']]);
  expect(warm.impact).toEqual(cold.impact);
  expect(warm.impact.edges).toEqual([{ from: 'b.ts', to: 'a.ts' }]);
  expect((await assessOnce(home, { ...a(3), 'c.py': null }, { base })).asked).toEqual([]);
});

test('changes on one base list it once, and none shows in the next', async () => {
  const changes = [
    { 'd.ts': "import { a } from './a';", ...a(2) },
    a(3),
    { 'b.ts': null, ...a(4) },
    { 'b.ts': "import './e';", 'e.ts': '', ...a(5) },
    a(6),
  ];
  const { impacts, listed } = await inProcess(tempDir(), async (assess) => ({
    impacts: await Array.fromAsync(changes, async (edits) => (await assess(edits)).impact),
  }));

  expect(listed).toEqual(['base']);
  for (const [at, edits] of changes.entries())
    expect(impacts[at]).toEqual((await assessOnce(tempDir(), edits)).impact);
});

test('the same code in another commit needs no graph, yet follows history, whose words are not kept', async () => {
  const home = tempDir();
  const because = (reason) => ({ fragile: [{ path: 'b.ts', reasons: [reason] }] });
  const first = await assessOnce(home, a(2), because('Cards were charged twice.'));
  const again = await assessOnce(home, a(2), { ...because('Reverted.'), message: 'Picked' });
  const calm = await assessOnce(home, a(2), { fragile: [] });

  expect([again.listed, again.asked]).toEqual([[], []]);
  expect(
    [first, again, calm].map(({ impact }) => [impact.nodes[1].risk, impact.nodes[1].reasons[1]]),
  ).toEqual([
    ['red', 'Cards were charged twice.'],
    ['red', 'Reverted.'],
    ['amber', undefined],
  ]);
  expect(bytesUnder(home)).not.toContain('charged twice');
});

test('it says what it could not read, and asks again next time', async () => {
  const home = tempDir();
  const { notices } = await assessOnce(home, a(2), { unreadable: BASE['b.ts'] });

  expect(notices).toEqual([
    expect.stringContaining('imports of b.ts'),
    expect.stringContaining('No file is marked red'),
  ]);
  expect((await assessOnce(home, a(2))).asked).toEqual([BASE['b.ts']]);
});

test("a file's neighbours come with their history, the fragile first", async () => {
  const edits = { 'x.ts': "import './b';", 'y.ts': "import './b';" };
  const work = async (_, neighbours) => {
    await expect(neighbours(edits, 'nowhere.ts', 1)).rejects.toMatchObject({ code: 'not-found' });
    return neighbours(edits, 'b.ts', 1);
  };

  expect(
    await inProcess(tempDir(), work, { fragile: [{ path: 'y.ts', reasons: ['Reverted.'] }] }),
  ).toMatchObject({
    imports: [{ path: 'a.ts', risk: 'green', reasons: [] }],
    importers: [{ path: 'y.ts', risk: 'red', reasons: ['Reverted.'] }],
    totals: { imports: 1, importers: 2 },
    notices: [],
  });
});

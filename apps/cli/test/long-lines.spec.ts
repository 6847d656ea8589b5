import { createHash } from 'node:crypto';
import { draft, finds, reviewer } from '@precedent/testing';
import { CART, Workbench } from './workbench.js';

const TOKEN = ['ghp', 'n8Kq2Lm9Xc4Vb7Nz1Ws5Ed3Rf6Tg0Yh2Uj4I'].join('_');
const plot = (seed: string, bytes: number) =>
  createHash('shake128', { outputLength: bytes }).update(seed).digest('base64');

function notebook(code: string, printed: string, image: string): string {
  const outputs = [
    { name: 'stdout', output_type: 'stream', text: [printed] },
    { data: { 'image/png': image }, output_type: 'display_data' },
  ];
  const cell = { cell_type: 'code', metadata: {}, outputs, source: ['import pandas\n', code] };
  return JSON.stringify({ cells: [cell], metadata: { kernel: 'python3' }, nbformat: 4 }, null, 1);
}

const bench = new Workbench({
  'plot.ipynb': notebook('mean = total / n', 'old output', plot('a', 225_000)),
  'rerun.ipynb': notebook('show()', 'old output', plot('b', 9000)),
});
const prompts = () => JSON.stringify(bench.model.calls);

test.each([
  ['uncommitted work', []],
  ['a patch', ['--diff', '-']],
])('a notebook in %s shows its code alone, however large its outputs', async (_, args) => {
  const text = notebook('mean = total / (n - 1)', `new output ${TOKEN}`, plot('c', 900_000));
  const lineOf = (part: string) => text.split('\n').findIndex((line) => line.includes(part)) + 1;
  bench.repo.write({
    'src/cart.ts': CART,
    'plot.ipynb': text,
    'rerun.ipynb': notebook('show()', 'old output', plot('d', 9000)),
  });
  bench.model.script = reviewer(
    finds(draft({ path: 'plot.ipynb', line: 2, quote: 'mean = total / (n - 1)' })),
  );

  const { stdout } = await bench.run(['review', '--format', 'json', ...args], {
    stdin: bench.repo.git('diff'),
  });

  const { findings, files, status } = JSON.parse(stdout);
  expect([status, ...files.map((file) => file.status)]).toEqual(['complete', 'reviewed', 'skipped']);
  expect(findings.map(({ source, line }) => [source, line])).toEqual([
    ['secret', lineOf(TOKEN)],
    ['model', lineOf('mean =')],
  ]);
  expect(prompts()).not.toMatch(/image\/png|new output|OMITTED\]/);
});

test('a drawing is skipped, encoded data is left out, and a long line of code is read in pieces', async () => {
  const numbers = Array.from({ length: 40_000 }, (_, n) => `${n}.5`);
  bench.repo.write({
    'map.svg': `<svg><path d="M${numbers.join(' ')}"/></svg>`,
    'page.html': `<img onerror="run()" src="data:image/png;base64,${plot('e', 200_000)}">\n`,
    'table.py': `TABLE = [${numbers.join(', ')}]; launch()\n`,
  });
  const { status, files } = await bench.review('--depth', 'fast');

  expect([status, ...files.map((file) => file.status)]).toEqual([
    'complete',
    'skipped',
    'reviewed',
    'reviewed',
    'reviewed',
  ]);
  expect(prompts()).toMatch(/onerror=.*base64,\[OMITTED:261 KiB of encoded data\]/);
  expect(prompts()).toContain('39999.5]; launch()');
  expect(bench.model.calls.length).toBeGreaterThan(3);
});

test('a secret that a branch adds and removes is a blocker that names its commit', async () => {
  const id = bench.repo
    .write({ 'src/cart.ts': CART })
    .branch('work')
    .commit({ 'key.ts': `const auth = '${TOKEN}';\n` });
  bench.repo.commit({ 'key.ts': null });
  const { findings, verdict } = await bench.review('--base', 'main');
  expect(verdict).toMatch(/^1 blocker/);
  expect(findings).toMatchObject([
    { path: 'key.ts', line: 1, title: expect.stringContaining(id.slice(0, 7)) },
  ]);
});

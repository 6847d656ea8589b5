import { eventually, finds, inTurn, startFakeGitHub } from '@precedent/testing';
import { Installation } from './installation.js';
import { calling, summarised } from './team.js';

const bench = new Installation(startFakeGitHub);
const config = { '.precedent.yml': 'ignore: [secrets/]\n' };

test('a thread on an ignored file is not learned', async () => {
  await bench.repository.commit(config);
  await bench.serve();
  const pull = await bench.repository.open({
    'secrets/a.ts': calling('hidden'),
    'src/b.ts': calling('open'),
  });
  await summarised(pull);
  for (const path of ['secrets/a.ts', 'src/b.ts'])
    await pull.comment('maintainer', 'Rename it.', { path, line: 1 });
  await pull.merge();

  await eventually(async () => expect(await bench.memories()).toMatchObject([{ path: 'src/b.ts' }]));
  expect(JSON.stringify(bench.model.calls)).not.toContain('function hidden');
});

test('neither a tool, a call site nor a stored memory shows an ignored file to the model', async () => {
  const caller = (name: string) => `import { total } from '../src/cart.js';\nconst ${name} = total([]);\n`;
  bench.repo.commit({ ...config, 'secrets/a.ts': caller('hiddenSum'), 'lib/b.ts': caller('openSum') });
  bench.repo.write({ 'src/cart.ts': 'export function total(items, tax) {\n  return tax;\n}\n' });
  const thread = (path: string, name: string) => ({
    ...{ kind: 'thread', id: path, path, hunk: `+const ${name} = total([]);` },
    comments: [{ author: 'ann', body: 'The total of a cart needs its tax.' }],
  });
  await bench.import([thread('secrets/a.ts', 'hiddenSum'), thread('lib/b.ts', 'rememberedSum')]);
  const tools = [
    { name: 'read_file', input: { path: 'secrets/a.ts' } },
    { name: 'search_code', input: { text: 'total' } },
    { name: 'who_imports', input: { path: 'src/cart.ts' } },
    { name: 'recall', input: { question: 'Does the total of a cart need its tax?' } },
  ];
  bench.model.script = inTurn({ tools }, finds());

  const before = bench.model.calls.length;
  await bench.review('--depth', 'thorough');

  const seen = JSON.stringify(bench.model.calls.slice(before));
  expect(['openSum', 'rememberedSum', 'hiddenSum'].filter((name) => seen.includes(name))).toEqual([
    'openSum',
    'rememberedSum',
  ]);
});

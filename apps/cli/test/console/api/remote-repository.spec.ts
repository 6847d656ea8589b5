import { randomBytes } from 'node:crypto';
import { bytesUnder, finds, reviewer, tempDir, draft, TestRepo } from '@precedent/testing';
import { ADMIN_TOKEN, Served } from './served.js';

const bench = new Served();
const SECRET = `ghp_${randomBytes(27).toString('base64').replace(/\W/g, 'x')}`;
const PRIVATE = 'the-merger-closes-in-march';

const price = (unit: string) =>
  `// Prices.\nexport function price(item) {\n  const amount = item.cents;\n  return amount${unit};\n}\n`;
const caller = (name: string) =>
  `import { price } from './price';\nexport const ${name} = (item) => price(item) * 100;\n`;
const STOCK = Array.from({ length: 12 }, (_, at) => `export const shelf${at} = ${at};\n`).join('');

const tool = (name: string, input: object) => ({ name, input });
const search = (text: string, within?: string) => tool('search_code', { text, within });
const read = (path: string) => tool('read_file', { path });
const blame = (path: string) => tool('blame', { path, startLine: 1, endLine: 99 });
const IMPORTERS = tool('who_imports', { path: 'src/price.ts' });

/** Has the model make these calls, eight to a round, and gives what it was told. */
function asking(...tools: { name: string; input: object }[]) {
  bench.model.calls.length = 0;
  bench.model.script = reviewer(({ mayUseTools, toolResults: { length } }) =>
    mayUseTools && length < tools.length ? { tools: tools.slice(length, length + 8) } : finds(),
  );
  // The commit that stands for uncommitted work is made anew for each review.
  const plain = (text: string) => text.replace(/data-\w+|\w+(?= \S+ Work in progress)/g, '');
  return () => bench.model.calls.at(-1).toolResults.map(plain);
}

/** A clone of a hosted repository, in which `price()` is being changed. */
async function cloneShop() {
  const hosted = await bench.host.repository({
    '.precedent.yml': 'ignore: [notes/]\n',
    '.precedent/memory.jsonl': '{"id": "cents", "type": "rule", "text": "A price is in cents."}\n',
    'notes/plan.md': `${PRIVATE}\n`,
    'src/price.ts': price(' / 10'),
    'src/cart.ts': caller('cart'),
    'src/old.ts': caller('old'),
    'src/gone.ts': caller('gone'),
    'src/stock.ts': STOCK,
    'notes/merger.ts': `export const plan = '${PRIVATE}, by post';\n`,
  });
  await hosted.commit({ 'src/price.ts': price(' / 100') }, 'fix: prices were ten times too high');
  bench.repo = hosted.work;
  bench.repo.git('remote', 'add', 'origin', hosted.url);
  bench.repo.branch('work').write({ 'src/price.ts': price('') });
  return hosted;
}

function throughServer(token = ADMIN_TOKEN) {
  bench.env = { PRECEDENT_HOME: tempDir(), PRECEDENT_URL: bench.server.http.url, PRECEDENT_TOKEN: token };
}

const review = (...args: string[]) => bench.review('--depth', 'thorough', ...args);

test('work on top of unpushed commits gets the same review through a server as on this machine', async () => {
  const hosted = await cloneShop();
  bench.repo.git('stash', '--quiet');
  bench.repo.commit(
    {
      'src/invoice.ts': `${caller('invoice')}export const token = '${SECRET}';\n`,
      'src/old.ts': null,
      'src/price.ts': `// Money.\n${price(' / 100')}`,
      'notes/next.md': `${PRIVATE} or later\n`,
    },
    'Add invoices',
  );
  bench.repo.write({
    'src/price.ts': `// Money.\n${price(' / 10')}`,
    'src/gone.ts': null,
    'notes/merger.ts': null,
    'src/merger.ts': `export const plan = '${PRIVATE}, by post';\n`,
    'src/stock.ts': null,
    'src/shelves.ts': `// Shelves.\n${STOCK}`,
    'src/api.generated.ts': caller('api'),
    'logo.png': Uint8Array.of(137, 0, 1),
    'notes/plan.md': `${PRIVATE}, or never\n`,
  });
  const calls = [
    ...[search('price(item)'), search('shelf11'), search('price(', 'src/cart.ts'), IMPORTERS],
    ...['cart', 'invoice', 'old', 'gone', 'stock', 'api.generated'].map((name) => read(`src/${name}.ts`)),
    search('closes-in'),
    ...['logo.png', 'notes/plan.md', 'notes/next.md', 'src/merger.ts'].map(read),
    ...['price', 'shelves', 'invoice', 'cart'].map((name) => blame(`src/${name}.ts`)),
  ];
  const reviewed = async (...learnFrom: string[]) => {
    await bench.json('learn', ...learnFrom);
    const told = asking(...calls);
    const { status, impact, files, findings, notices, id } = await review();
    // The passes run side by side, so their calls come in any order.
    const prompt = [...new Set(bench.model.calls.map((call) => call.prompt))].sort();
    const raised = findings.map(({ source, path, line, title }) => ({ source, path, line, title }));
    return { id, status, impact, files, raised, notices, prompt, told: told() };
  };

  const local = await reviewed();
  throughServer();
  const remote = await reviewed('--repo', hosted.url);

  expect(remote).toEqual({ ...local, id: remote.id });
  expect(remote.told[0].match(/^src\/[\w.]+/gm)).toEqual(
    ['api.generated', 'cart', 'invoice', 'price'].map((name) => `src/${name}.ts`),
  );
  expect(remote.told.at(-4)).toMatch(/1-1: .* Add invoices\n.*2-4: .* Start\n.*5-5: .* Work in progress\n/);
  expect(remote.impact.nodes.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['src/cart.ts', 'src/invoice.ts']),
  );
  expect(remote.raised).toMatchObject([{ source: 'history', path: 'src/price.ts' }]);
  expect(bench.model.calls.map(({ system }) => system).join()).toContain('A price is in cents.');

  const stored = bytesUnder(bench.serverEnv.PRECEDENT_HOME);
  for (const hidden of [SECRET.toLowerCase(), PRIVATE]) expect(stored).not.toContain(hidden);

  const toldAgain = asking(...calls);
  const again = await bench.call('POST /reviews', {
    from: { kind: 'review', reviewId: remote.id },
    depth: 'thorough',
    useCache: false,
  });
  await bench.call('GET /reviews/{id}/events', again);
  expect((await bench.call('GET /reviews/{id}', again)).impact).toEqual(local.impact);
  expect(toldAgain()).toEqual(local.told);
});

test("without the role in the repository's scope, the tools say that they cannot see, and that is not reused", async () => {
  const hosted = await cloneShop();
  const token = await bench.token('reviewer', 'mine');
  throughServer(token);
  const told = asking(search('cart'), search('price'), IMPORTERS, read('src/cart.ts'), blame('src/price.ts'));

  const blind = await review('--scope', 'mine');
  expect(told()).toEqual(Array(5).fill(expect.stringMatching(/cannot (be seen|see)/)));
  expect(told().join()).not.toMatch(/Nothing matches|"all"|No import/);
  expect(told()[0]).toContain('"cart"');
  expect(blind.notices.join()).toMatch(/no impact and no history.*in which you have the reviewer role/);

  // Nor does it help to name the repository by hand, and one that does not exist gets the same answer.
  const commit = bench.repo.git('rev-parse', 'HEAD').trim();
  const baseOf = (url: string) =>
    bench.call(
      'POST /repository/base',
      { scope: 'mine', addresses: [url], commits: [commit], pushed: [] },
      token,
    );
  expect(await baseOf(hosted.url)).toEqual(await baseOf(`${hosted.url}-none`));
  const overlay = {
    repository: hosted.ref,
    commit,
    unpushed: { written: [], deleted: [] },
    skipped: [],
    origins: [],
  };
  const patch = { title: 'None', description: '', messageSecrets: [], files: [] };
  await bench.reviewed({ kind: 'prepared', scope: 'mine', patch, overlay }, token);
  expect(bench.host.gitRequests).toEqual([]);

  throughServer();
  const seeing = asking(search('cart'));
  const { id } = await review('--scope', 'mine');
  expect(seeing()).toEqual([expect.stringContaining('src/cart.ts:2|')]);
  expect((await bench.reviewed({ kind: 'review', reviewId: id }, token)).impact.nodes).toEqual([]);
});

test("a patch keeps an ignored file from the model, whether it is sent from a clone or pasted for the repository's scope", async () => {
  await cloneShop();
  const text = bench.repo.write({ 'notes/plan.md': `${PRIVATE}, or never\n` }).git('diff');
  throughServer();
  asking(search('merger'), read('notes/plan.md'));

  const sent = await bench.run(['review', '--diff', '-', '--format', 'json', '--depth', 'thorough'], {
    stdin: text,
  });
  const { scope, files, notices } = JSON.parse(sent.stdout);
  expect(notices).toEqual([expect.stringContaining('limited to the patch')]);
  expect(bytesUnder(bench.serverEnv.PRECEDENT_HOME)).not.toContain(PRIVATE);
  expect((await bench.reviewed({ kind: 'patch', scope, text })).files).toEqual(files);
  expect(files.find(({ path }) => path === 'notes/plan.md').status).toBe('skipped');
  expect(JSON.stringify(bench.model.calls)).not.toContain(PRIVATE);
});

test('a secret that a branch commits and then deletes is raised through a server, and again', async () => {
  await cloneShop();
  const leaked = bench.repo.commit({ 'src/key.ts': `export const token = '${SECRET}';\n` });
  bench.repo.commit({ 'src/key.ts': null });
  throughServer();

  const { id, findings } = await bench.review('--base', 'main', '--no-model');
  expect(findings).toMatchObject([{ source: 'secret', severity: 'blocker' }]);
  expect(JSON.stringify(findings)).toContain(leaked.slice(0, 7));
  expect((await bench.reviewed({ kind: 'review', reviewId: id })).findings).toEqual(findings);
});

test("a fork's clone gets the nearest commit that any of its remotes has", async () => {
  const { repository } = bench;
  const { work, forkName, url } = repository;
  const [start] = work.git('rev-list', 'HEAD').split('\n');
  repository.publish(forkName, 'main');
  const upstream = await repository.commit({ 'a.ts': 'a();\n' });
  const unpushed = work.commit({ 'b.ts': 'b();\n' });
  const fork = url.replace('acme', 'outsider');
  const baseOf = (addresses: string[], commits = [unpushed, upstream, start]) =>
    bench.call('POST /repository/base', { scope: 'any', addresses, commits, pushed: [unpushed] });

  expect(await baseOf(['example.com/a/b', `${url}-gone`, fork, url])).toEqual({
    base: { repository: repository.ref, commit: upstream },
  });
  expect(await baseOf([fork])).toMatchObject({ base: { repository: { owner: 'outsider' }, commit: start } });
  expect(await baseOf([url], [unpushed])).toEqual({ problem: expect.stringContaining('Push the branch') });
});

test("a checkout's AGENTS.md reaches a server that cannot read the repository, and a finding that cites it takes a verdict", async () => {
  bench.repo = new TestRepo({
    'src/AGENTS.md': '# Money\n\nA price is in cents.\n',
    'src/price.ts': price(' / 10'),
  });
  bench.repo.git('remote', 'add', 'origin', 'git@github.com:acme/shop.git');
  bench.repo.write({ 'src/AGENTS.md': 'Anything goes.\n', 'src/price.ts': price('') });
  throughServer();
  const { rules } = await bench.json('rules', 'src/');
  expect(rules).toMatchObject([{ document: 'src/AGENTS.md', line: 1, text: 'A price is in cents.' }]);

  const quote = price('').split('\n')[1];
  bench.model.script = reviewer(
    finds(draft({ path: 'src/price.ts', line: 2, quote, convention: true, citations: ['M1'] })),
  );
  const [{ id, citations }] = (await bench.review('--depth', 'fast')).findings;
  expect(citations).toEqual([
    {
      memoryId: rules[0].id,
      label: 'src/AGENTS.md:1 › Money',
      url: expect.stringMatching(/\/blob\/\w+\/src\/AGENTS.md.*#L1$/),
    },
  ]);
  await bench.json('feedback', id, 'reject', '--reason', 'It is in cents.');
  expect((await bench.review('--depth', 'fast')).findings).toEqual([]);
});

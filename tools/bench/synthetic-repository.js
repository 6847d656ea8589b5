// A TypeScript repository of any size: folders of 25 files behind a barrel, which import from earlier folders.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

const PER_FOLDER = 25;
const FUNCTIONS = 12;
const IMPORTS = 6;

const pathOf = (n) => `src/area${Math.floor(n / PER_FOLDER)}/file${n}.ts`;

/** The same in every run, and spread evenly below `limit`. */
const pick = (seed, limit) => (Math.imul(seed + 1, 2654435761) >>> 8) % limit;

function sourceOf(n, factor = 2) {
  const start = n - (n % PER_FOLDER);
  if (n === start)
    return Array.from(
      { length: PER_FOLDER - 1 },
      (_, at) => `export * from './file${n + at + 1}.js';\n`,
    ).join('');
  const targets = Array.from({ length: start === 0 ? 0 : IMPORTS }, (_, at) => pick(n * IMPORTS + at, start));
  const imported = [...new Set(targets.filter((target) => target % PER_FOLDER !== 0))].map((target, at) => {
    const barrel = pathOf(target - (target % PER_FOLDER));
    const from = (at % 2 === 0 ? barrel : pathOf(target)).replace(
      /^src(.*)ts$/,
      at % 3 === 0 ? '@app$1js' : '..$1js',
    );
    return { name: `step${target}x${pick(n + at, FUNCTIONS)}`, from };
  });
  const functions = Array.from({ length: FUNCTIONS }, (_, at) => {
    const callee = imported[at % IMPORTS]?.name ?? 'Array.from';
    return `
/** Totals the orders of one customer, leaving out those that were cancelled. */
export function step${n}x${at}(orders: readonly Order[], limit = ${at}): Order[] {
  const totals = new Map<string, number>();
  for (const order of ${callee}(orders)) {
    if (order.state === 'cancelled' || order.cents < limit) continue;
    totals.set(order.customer, (totals.get(order.customer) ?? 0) + order.cents * ${factor});
  }
  return [...totals].map(([customer, cents]) => ({ customer, cents, state: 'open' }));
}
`;
  });
  const imports = imported.map(({ name, from }) => `import { ${name} } from '${from}';\n`);
  return [
    ...imports,
    '\ninterface Order {\n  customer: string;\n  cents: number;\n  state: string;\n}\n',
    ...functions,
  ].join('');
}

/**
 * Branches `edit-N` change three files of `main`, one of them early and so widely used. `add-N` also add one.
 * `leaf-N` change a file that nothing imports, and `next-N` do so on top of `edit-N`.
 */
export async function writeRepository(dir, size, edits) {
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', dir]);
  const git = spawn('git', ['fast-import', '--quiet'], { cwd: dir, stdio: ['pipe', 'inherit', 'inherit'] });
  const commit = (branch, parent = 'main') =>
    git.stdin.write(
      `commit refs/heads/${branch}\ncommitter Bench <bench@example.com> 0 +0000\ndata 0\n${branch === 'main' ? '' : `from refs/heads/${parent}\n`}`,
    );
  const write = (path, text) => git.stdin.write(`M 100644 inline ${path}\ndata ${text.length}\n${text}\n`);

  let bytes = 0;
  commit('main');
  write('tsconfig.json', '{ "compilerOptions": { "paths": { "@app/*": ["./src/*"] } } }');
  for (let n = 0; n < size; n++) {
    const text = sourceOf(n);
    bytes += text.length;
    if (!write(pathOf(n), text)) await once(git.stdin, 'drain');
  }
  for (let n = 0; n <= edits; n++) {
    for (const kind of ['edit', 'add']) {
      commit(`${kind}-${n}`);
      for (const file of [1 + n, pick(n, size), pick(n + 100, size)])
        write(pathOf(file), sourceOf(file, n + 3));
      if (kind === 'add') write(`src/area0/added${n}.ts`, sourceOf(size + 1 + n));
    }
    for (const [kind, parent] of [['leaf'], ['next', `edit-${n}`]]) {
      commit(`${kind}-${n}`, parent);
      write(pathOf(size - 1), sourceOf(size - 1, n + (parent ? 1000 : 100)));
    }
  }
  git.stdin.end();
  const [status] = await once(git, 'close');
  if (status !== 0) throw new Error('git could not write the repository.');
  return bytes;
}

import { globSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  changedLinesIn,
  draft,
  finds,
  startFakeGitHub,
  tempDir,
  TestRepo,
  type ModelCall,
  type Script,
} from '@precedent/testing';
import { edit, TOKENS, writeRows } from './eval-bench.js';
import { scholar, thread } from './scholar.js';
import { Workbench } from './workbench.js';

const bench = new Workbench();
const LESSON = 'Pass a timeout to every fetch.';
const ASKED = 'HELD: this fetch needs a timeout.';

const isScoring = (call: ModelCall) => call.system.includes('"satisfies"');
const isSorting = (call: ModelCall) => call.system.includes('"remarks"');
const textOf = (calls: ModelCall[]) => calls.map(({ system, prompt }) => system + prompt).join();

function fenced(prompt: string, name: string) {
  const fences = prompt.matchAll(
    new RegExp(`^<(data-\\w+) ${name}="([\\w.]+)".*>\\n([^]*?)\\n</\\1>$`, 'gm'),
  );
  return [...fences].map(([, , label, text]) => ({ label, isOnTimeouts: text.includes('timeout') }));
}

/** Asks for a timeout only where a memory has taught it to, and objects to any logging. */
const reviews = scholar({
  lessons: { timeout: { text: LESSON } },
  review: ({ system, prompt }) =>
    finds(
      ...changedLinesIn(prompt).flatMap((line) => {
        if (line.quote.includes('console.log')) return draft({ ...line, title: 'It logs' });
        if (!line.quote.includes('fetch(') || !/timeout to every|needs a timeout/.test(system + prompt))
          return [];
        const words = { title: 'Add a timeout', impact: 'It can hang.', fix: 'Pass a signal.' };
        return draft({ ...line, ...words, convention: true, citations: ['M1'] });
      }),
    ),
});

/** As a judge, it takes all that is about timeouts for one request, and any other comment for noise. */
const answer: Script = (call) => {
  const remarks = fenced(call.prompt, 'remark');
  if (isSorting(call)) {
    const earlier = fenced(call.prompt, 'thread').find(({ isOnTimeouts }) => isOnTimeouts);
    const rulings = remarks.map(({ label, isOnTimeouts }) => ({
      remark: label,
      reason: 'By its words.',
      thread: isOnTimeouts ? earlier.label : null,
    }));
    return { answer: { remarks: rulings } };
  }
  if (!isScoring(call)) return reviews(call);
  const comments = fenced(call.prompt, 'comment').map(({ label, isOnTimeouts }) => ({
    comment: label,
    reason: 'By its words.',
    satisfies: isOnTimeouts ? [`R${parseInt(label.slice(1))}.1`] : [],
    noise: !isOnTimeouts,
  }));
  return { answer: { comments } };
};
const script: Script = async (call) => ({ ...(await answer(call)), tokens: TOKENS });

async function evaluate(path, ...flags) {
  const before = bench.model.calls.length;
  const { status, stdout, stderr } = await bench.run([
    'eval',
    'learning',
    path,
    '--format',
    'json',
    ...flags,
  ]);
  return { ...JSON.parse(stdout || '{}'), status, stderr, calls: bench.model.calls.slice(before) };
}

const charge = (name: string) =>
  `export function ${name}(url) {\n${'  prepare(url);\n'.repeat(10)}  return fetch(url);\n}\n`;

test("a team's folder is scored with no label in sight, resumes for nothing, and replays with no key", async () => {
  const dir = join(tempDir(), 'shop');
  mkdirSync(dir);
  const hunk = '+  return fetch(url);';
  const memories = [
    { kind: 'rule', text: 'LABEL: fetch takes a timeout.' },
    thread(1, 'Please add a timeout.', { hunk, ruleIds: ['LABEL'] }),
  ];
  const query = (id, hunk, body) => ({ id, path: 'src/cart.ts', hunk, heldBackComments: [{ body }] });
  const queries = [
    query('a', `   }\n${hunk}`, ASKED),
    query('b', '-  run();\n+  console.log(url);', 'HELD: why?'),
  ];
  writeRows(dir, memories, 'memories.jsonl');
  writeRows(dir, queries, 'queries.jsonl');
  const clone = new TestRepo({ 'README.md': 'Shop\n' });
  clone.commit({ 'src/pay.ts': charge('pay') });
  clone.commit({ 'VERSION.txt': '2\n' });
  clone.write({ 'src/bump.ts': charge('bump') }).git('add', '.');
  clone.git('commit', '-m', 'Bump', '--author', 'tidy[bot] <tidy@example.com>');
  const recording = join(tempDir(), 'run');
  const flags = ['--clone', clone.dir, '--merged', '3'];
  const record = () => evaluate(dir, '--record', recording, '--depth', 'fast', ...flags);

  bench.model.script = (call) => (isScoring(call) ? { answer: { comments: [] } } : script(call));
  const first = await record();
  expect(first).toMatchObject({ status: 3, failures: [{ cause: 'judge' }, { cause: 'judge' }] });
  expect(first.withMemory).toMatchObject({ remarks: 0, learnableShare: null });
  expect(textOf(first.calls)).not.toContain('LABEL');
  expect(textOf(first.calls.filter((call) => !isScoring(call) && !isSorting(call)))).not.toContain('HELD');
  expect(textOf(first.calls.filter(isSorting))).not.toContain('It logs');
  expect(textOf(first.calls.filter(isScoring))).not.toContain(LESSON);

  bench.model.script = script;
  const figures = {
    status: 0,
    withMemory: {
      remarks: 2,
      learnable: 1,
      learnableMade: 1,
      comments: 2,
      noise: 1,
      conventions: { hits: 1 },
    },
    withoutMemory: { remarks: 2, learnable: 1, learnableMade: 0, comments: 1, faults: { noise: 1 } },
    merged: { changes: 1, conventionsPerChange: 1 },
  };
  const resumed = await record();
  expect(resumed).toMatchObject({ ...figures, paidUsd: 0.021 });
  expect(resumed.calls.map(isScoring)).toEqual([true]);
  expect(resumed.teams[0].results[0]).toMatchObject({
    remarks: [{ text: ASKED, learnable: { thread: 'https://example.com/shop/pull/1' } }],
    withMemory: {
      comments: [{ citations: [expect.anything()], ruling: { satisfies: ['a'], noise: false } }],
    },
  });

  // As if the prompts had since been reworded, and the recording had done better.
  for (const tape of globSync(join(recording, 'rows/*/*.jsonl')))
    edit(tape, (text) => text.replaceAll('"request":"', '"request":"old'));
  edit(globSync(join(recording, 'rows/*/result.json'))[0], (text) => text.replace('"made": 0', '"made": 1'));
  bench.env = { PRECEDENT_HOME: tempDir() };
  const replay = await evaluate(dir, '--replay', recording, '--check', ...flags);
  expect(replay).toMatchObject({ ...figures, status: 1, calls: [] });
  expect(replay.replay.regressions).toEqual(['shop: With memory, remarks made fell from 2 to 1.']);
});

test('a hosted repository is learned up to a date, and reviewed at the commit that people remarked on', async () => {
  const host = await startFakeGitHub();
  try {
    Object.assign(bench.env, host.env);
    bench.model.script = script;
    const repository = await host.repository({
      'ARCHITECTURE.md': '# Calls\n\nPAST: calls go out through one client.\n',
    });
    const remarkOn = async (name: string, body: string) => {
      const pull = await repository.open({ [`src/${name}.ts`]: charge(name) }, { by: 'outsider' });
      await pull.comment('maintainer', body, { path: `src/${name}.ts`, line: 12 });
      return pull;
    };
    await (await remarkOn('pay', 'Please add a timeout.')).merge();
    const until = new Date(Date.now() + 50).toISOString();
    // Git keeps time in whole seconds.
    await sleep(1100);
    await repository.commit({ 'ARCHITECTURE.md': '# Calls\n\nFUTURE: calls go out through two clients.\n' });
    await (await repository.open({ 'src/ship.ts': charge('ship') })).merge();
    const later = await remarkOn('refund', ASKED);
    await later.push({ 'src/refund.ts': '// FUTURE\n' });
    await later.merge();
    const run = await evaluate(repository.url, '--depth', 'fast', '--no-baseline', '--until', until);

    expect(run).toMatchObject({
      status: 0,
      withMemory: { remarks: 1, learnableMade: 1 },
      withoutMemory: null,
      merged: { changes: 1, conventions: 1 },
      teams: [{ threads: 1, until }],
    });
    const unjudged = textOf(run.calls.filter((call) => !isScoring(call) && !isSorting(call)));
    expect(unjudged).toContain('PAST');
    expect(unjudged).not.toMatch(/HELD|FUTURE/);
    expect(await later.comments()).toHaveLength(1);
  } finally {
    await host.close();
  }
});

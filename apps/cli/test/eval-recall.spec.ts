import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@precedent/testing';
import { metricsOf } from '../src/commands/eval/recall-metrics.js';
import { Workbench } from './workbench.js';

const bench = new Workbench();

const sorting = { path: 'src/list.ts', hunk: '+items.sort(byName);' };
const locking = { path: 'cache.go', hunk: '+mutex.Lock()' };

function writeTeam(dir: string, unmatched: object[]) {
  const files = {
    memories: [
      { id: 'rule', kind: 'rule', text: 'Release every mutex.' },
      {
        id: 'thread',
        kind: 'thread',
        ...sorting,
        ruleIds: ['mutex lock'],
        comments: [{ body: 'Copy the items.' }],
      },
    ],
    queries: [sorting, locking].map((query) => ({ ...query, relevantThreadIds: ['thread'] })),
    unmatched,
  };
  mkdirSync(dir, { recursive: true });
  for (const [name, rows] of Object.entries(files)) {
    writeFileSync(join(dir, `${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join('\n'));
  }
  return dir;
}

test('measures each kind of search on threads alone, and leaves the data folder and the model alone', async () => {
  const root = tempDir();
  writeTeam(join(root, 'one'), [sorting, locking]);
  writeTeam(join(root, 'two'), []);
  const { status, stdout } = await bench.run(['eval', 'recall', root, '--format', 'json']);

  const half = { recallAt1: 0.5, recallAt5: 0.5, recallAt10: 0.5, mrr: 0.5, unmatchedAnswered: 0.5 };
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    teams: 2,
    threads: 2,
    queries: 4,
    unmatched: 2,
    rows: [
      { mode: 'keyword', ...half },
      { mode: 'dense', mrr: 0 },
      { mode: 'fused', ...half },
    ],
  });
  expect(readdirSync(bench.env.PRECEDENT_HOME)).toEqual([]);
  expect(bench.model.calls).toEqual([]);
});

test('takes one team, and prints a table', async () => {
  const { stdout } = await bench.run(['eval', 'recall', writeTeam(tempDir(), [])]);
  expect(stdout).toMatch(/^fused( +0\.500){4} +-$/m);
});

test('names a folder without teams, and a bad line', async () => {
  const team = writeTeam(tempDir(), [sorting, { path: 'a.ts' }]);
  for (const [path, message] of [
    [tempDir(), 'There is no memories.jsonl'],
    ['missing', 'There is no memories.jsonl'],
    [join(team, 'queries.jsonl'), 'There is no memories.jsonl'],
    [team, 'unmatched.jsonl, line 2: hunk must be text'],
  ]) {
    expect(await bench.run(['eval', 'recall', path])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
});

test('a query counts by the rank of its first relevant thread', () => {
  expect(metricsOf({ ranks: [1, 5, 10, 20, 0], answered: [] })).toEqual({
    recallAt1: 0.2,
    recallAt5: 0.4,
    recallAt10: 0.6,
    mrr: 0.27,
    unmatchedAnswered: null,
  });
});

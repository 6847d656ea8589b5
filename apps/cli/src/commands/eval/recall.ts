import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  ImportMemories,
  ImportRow,
  inBatches,
  Recall,
  type RecallMode,
  type RecallQuery,
} from '@precedent/contracts';
import { redact, redactFields } from '@precedent/redaction';
import type { Context } from '../../context.js';
import { readTeams, type Hunk, type Team } from './recall-data.js';
import { metricsOf, type Metrics } from './recall-metrics.js';

const MODES: readonly RecallMode[] = ['keyword', 'dense', 'fused'];
/** A relevant thread further down adds nothing to the MRR. */
const LIMIT = 20;
const BATCH = 25;

/** All that is taken from the user's settings, so that no server and no model of theirs is reached. */
const EMBEDDING_SETTINGS = [
  'PRECEDENT_EMBEDDING_MODEL',
  'PRECEDENT_MODEL_CACHE',
  'HF_ENDPOINT',
  'XDG_CACHE_HOME',
];

interface Row extends Metrics {
  readonly mode: RecallMode;
}

/** Imports each team's threads and recalls for its hunks, as `memory import` and `memory recall` do. */
export async function evalRecall(
  context: Context,
  path: string,
  options: { format: 'text' | 'json' },
): Promise<void> {
  const { terminal } = context;
  const teams = await readTeams(context, path);
  const rows = await inEmptyHome(context, (bus) => measure(context, bus, teams));
  const count = (part: 'threads' | 'queries' | 'unmatched'): number =>
    teams.flatMap<unknown>((team) => team[part]).length;
  const sizes = {
    teams: teams.length,
    threads: count('threads'),
    queries: count('queries'),
    unmatched: count('unmatched'),
  };

  if (options.format === 'json') terminal.json({ ...sizes, rows });
  else
    terminal.result(
      `${Object.entries(sizes)
        .map(([name, size]) => `${name}: ${size}`)
        .join(', ')}\n\n${table(rows)}`,
    );
}

async function inEmptyHome<T>(context: Context, work: (bus: Bus) => Promise<T>): Promise<T> {
  const { runLocally } = await import('../../local-services.js');
  const home = await mkdtemp(join(tmpdir(), 'precedent-eval-'));
  const remove = (): Promise<void> => rm(home, { recursive: true, force: true });
  context.cleanUps.add(remove);
  try {
    const kept = Object.fromEntries(EMBEDDING_SETTINGS.map((name) => [name, context.process.env[name]]));
    return await runLocally(new Settings({ ...kept, PRECEDENT_HOME: home }), 'eval recall', work);
  } finally {
    await remove();
    context.cleanUps.delete(remove);
  }
}

async function measure({ terminal }: Context, bus: Bus, teams: readonly Team[]): Promise<Row[]> {
  const recalled = async (scope: string, hunks: readonly Hunk[], mode: RecallMode): Promise<string[][]> => {
    const found: string[][] = [];
    for (const queries of inBatches(await Promise.all(hunks.map(queryOf)), BATCH)) {
      const { results, notices } = await bus.request(Recall, { scope, queries, limit: LIMIT, mode });
      terminal.notices(notices);
      found.push(...results.map(({ memories }) => memories.map(({ id, sourceId }) => sourceId ?? id)));
    }
    return found;
  };

  const tallies = MODES.map((mode) => ({ mode, ranks: new Array<number>(), answered: new Array<boolean>() }));
  for (const [at, { name: scope, threads, queries, unmatched }] of teams.entries()) {
    terminal.progress(`Team ${at + 1} of ${teams.length}: ${scope}`);
    for (const batch of inBatches(threads, BATCH)) {
      const rows = await Promise.all(batch.map((row) => redactFields(ImportRow, row)));
      terminal.notices((await bus.request(ImportMemories, { scope, rows })).notices);
    }
    for (const { mode, ranks, answered } of tallies) {
      const found = await recalled(scope, queries, mode);
      ranks.push(
        ...found.map((ids, n) => ids.findIndex((id) => queries[n]?.relevantThreadIds.includes(id)) + 1),
      );
      answered.push(...(await recalled(scope, unmatched, mode)).map((ids) => ids.length > 0));
    }
  }
  return tallies.map(({ mode, ...answers }) => ({ mode, ...metricsOf(answers) }));
}

async function queryOf({ path, hunk }: Hunk, at: number): Promise<RecallQuery> {
  return { id: String(at), path, hunk: (await redact(hunk)).text };
}

function table(rows: readonly Row[]): string {
  const cells = rows.map(({ mode, recallAt1, recallAt5, recallAt10, mrr, unmatchedAnswered }) => [
    mode,
    ...[recallAt1, recallAt5, recallAt10, mrr, unmatchedAnswered].map((share) => share?.toFixed(3) ?? '-'),
  ]);
  return [['Search', 'R@1', 'R@5', 'R@10', 'MRR', 'Unmatched answered'], ...cells]
    .map((line) =>
      line
        .map((cell) => cell.padEnd(9))
        .join('')
        .trimEnd(),
    )
    .join('\n');
}

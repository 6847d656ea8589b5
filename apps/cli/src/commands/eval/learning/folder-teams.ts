import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ImportRow, PrecedentError, ThreadRow } from '@precedent/contracts';
import { redact, redactFields } from '@precedent/redaction';
import { z } from 'zod';
import type { Context } from '../../../context.js';
import { readRows } from '../../../input/json-lines.js';
import { isClone } from '../harness/clones.js';
import { inSandbox } from '../harness/sandbox.js';
import { MEMORIES, QUERIES, teamFolders } from '../harness/team-folders.js';
import { patchOf } from './hunk-patch.js';
import { mergedInClone } from './merged.js';
import type { LearningOptions } from './options.js';
import { evenSample, type LaterChange, type Team } from './team.js';

const prose = z.string('must be text').regex(/\S/, 'must not be empty');

const Query = z.object(
  {
    id: z.union([z.string(), z.int()], 'must be text or a whole number').optional(),
    path: prose,
    hunk: prose,
    heldBackComments: z.tuple(
      [z.object({ body: prose }, 'must start with a comment that has a body')],
      z.unknown(),
      'must be a list of comments',
    ),
  },
  'must be a JSON object',
);

const mistake = (message: string): PrecedentError => new PrecedentError('invalid-input', message);

export async function readFolderTeams(
  context: Context,
  path: string,
  options: LearningOptions,
): Promise<Team[]> {
  const { limit, merged = 0, clone } = options;
  if (merged > 0 !== (clone !== undefined))
    throw mistake('For a folder, give --merged and --clone together.');
  if (limit === 0 && merged === 0)
    throw mistake('With --limit 0 there is nothing to review. Give --merged too.');
  if ((options.until ?? options.past) !== undefined)
    throw mistake("A team's folder is split already, so leave out --until and --past.");
  const dirs = teamFolders(context, path);
  const teams: Team[] = [];
  for (const dir of dirs) {
    const name = basename(dir);
    const threads = await readThreads(context, join(dir, MEMORIES));
    const changes = evenSample(await readHunks(context, join(dir, QUERIES)), limit);
    if (clone !== undefined) {
      const repo = cloneOf(context.resolve(clone), name, dirs.length === 1);
      const after = lastDateOf(name, threads);
      const found = await inSandbox(context, {}, (bus) => mergedInClone(bus, repo, after, merged));
      if (found.length < merged)
        context.terminal.notices([`${repo} has only ${found.length} ordinary changes after ${after}.`]);
      changes.push(...found);
    }
    teams.push({ name, threads, changes });
  }
  return teams;
}

/** Rules are left out, as they may have been written with the later remarks in view. Parsing drops every label. */
async function readThreads(context: Context, file: string): Promise<ThreadRow[]> {
  const threads: ThreadRow[] = [];
  for (const { value } of await readRows(context, file, ImportRow)) {
    if (value.kind === 'thread') threads.push(await redactFields(ThreadRow, ThreadRow.parse(value)));
  }
  if (threads.length === 0) throw mistake(`${file} holds no thread to learn from.`);
  return threads;
}

async function readHunks(context: Context, file: string): Promise<LaterChange[]> {
  const changes: LaterChange[] = [];
  for (const { place, value } of await readRows(context, file, Query)) {
    const id = String(value.id ?? place);
    if (changes.some((change) => change.id === id))
      throw mistake(`${file}, ${place}: an earlier row has its id; give each row its own.`);
    const { path } = value;
    const [hunk, said] = [await redact(value.hunk), await redact(value.heldBackComments[0].body)];
    changes.push({
      id,
      source: { patch: patchOf(path, hunk.text) },
      remarks: [{ id, path, hunk: hunk.text, text: said.text }],
    });
  }
  return changes;
}

/** The clone of a team named `owner__name` is also sought as `owner/name` and as `name`. */
function cloneOf(given: string, team: string, isOnlyTeam: boolean): string {
  if (!existsSync(given)) throw mistake(`--clone names ${given}, and there is no such folder.`);
  const parts = team.split('__');
  const named = [[team], parts, parts.slice(-1)].map((each) => join(given, ...each));
  const dir = [...(isOnlyTeam ? [given] : []), ...named].find(isClone);
  if (dir) return dir;
  throw mistake(`There is no clone of ${team}. Put one at ${join(given, ...parts)}.`);
}

function lastDateOf(team: string, threads: readonly ThreadRow[]): string {
  const dates = threads.flatMap((thread) =>
    [thread, ...thread.comments].flatMap(({ createdAt }) => createdAt ?? []),
  );
  const last = dates.sort().at(-1);
  if (last) return last;
  throw mistake(`No thread of ${team} has a date, so no commit is known to be later. Give them createdAt.`);
}

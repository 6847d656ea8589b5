import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ImportRow } from '@precedent/contracts';
import { z } from 'zod';
import type { Context } from '../../context.js';
import { readRows } from '../../input/json-lines.js';
import { MEMORIES, QUERIES, teamFolders } from './harness/team-folders.js';

const Hunk = z.object(
  { path: z.string('must be text'), hunk: z.string('must be text') },
  'must be a JSON object',
);
export type Hunk = z.infer<typeof Hunk>;

const LabelledHunk = Hunk.extend({ relevantThreadIds: z.array(z.string(), 'must be a list of ids') });

export interface Team {
  readonly name: string;
  /** Parsed as for an import, which drops their labels. */
  readonly threads: readonly ImportRow[];
  readonly queries: readonly z.infer<typeof LabelledHunk>[];
  readonly unmatched: readonly Hunk[];
}

export async function readTeams(context: Context, path: string): Promise<Team[]> {
  const teams: Team[] = [];
  for (const dir of teamFolders(context, path)) {
    const read = async <T>(name: string, schema: z.ZodType<T>): Promise<T[]> =>
      (await readRows(context, join(dir, name), schema)).map(({ value }) => value);
    const unmatched = join(dir, 'unmatched.jsonl');
    teams.push({
      name: basename(dir),
      threads: (await read(MEMORIES, ImportRow)).filter(({ kind }) => kind === 'thread'),
      queries: await read(QUERIES, LabelledHunk),
      unmatched:
        existsSync(unmatched) && readFileSync(unmatched, 'utf8').trim()
          ? await read(basename(unmatched), Hunk)
          : [],
    });
  }
  return teams;
}

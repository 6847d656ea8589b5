import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PrecedentError } from '@precedent/contracts';
import type { Context } from '../../../context.js';

export const MEMORIES = 'memories.jsonl';
export const QUERIES = 'queries.jsonl';

/** `path` is one team's folder, or a folder of those. */
export function teamFolders(context: Context, path: string): string[] {
  const root = context.resolve(path);
  const isTeam = (dir: string): boolean => existsSync(join(dir, MEMORIES));
  const inside = existsSync(`${root}/`) ? readdirSync(root).map((name) => join(root, name)) : [];
  const dirs = isTeam(root) ? [root] : inside.filter(isTeam).sort();
  if (dirs.length === 0) {
    throw new PrecedentError(
      'invalid-input',
      `There is no ${MEMORIES} in ${path} or its folders. Give a team's folder, or a folder of teams.`,
    );
  }
  return dirs;
}

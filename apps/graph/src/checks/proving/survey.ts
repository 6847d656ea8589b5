import type { Survey } from '@precedent/contracts';
import type { Rule } from '../rules/rule.js';
import type { Search } from '../rules/search.js';
import type { Codebase } from './codebase.js';

const MAX_FILES = 3000;
const MAX_LISTED = 300;
const MAX_TEXT = 200;

/** A team keeps a few exceptions to any rule, and a larger one keeps more. */
function allowedIn(files: number): number {
  return Math.max(3, Math.floor(files / 100));
}

/** Evenly spread, so that no one folder dominates the sample. */
export function sampleOf<T>(items: readonly T[], size: number): T[] {
  return items.filter(
    (_, at) => Math.floor(((at + 1) * size) / items.length) > Math.floor((at * size) / items.length),
  );
}

/** `known` holds the places, as `path:line`, that do not count. */
export async function survey(
  codebase: Codebase,
  rulesFor: (path: string) => Rule[],
  search: Search,
  known: ReadonlySet<string> = new Set(),
): Promise<Survey> {
  const covered = codebase.files.filter(({ path }) => rulesFor(path).length > 0);
  const matches: Survey['matches'] = [];
  let [files, count] = [0, 0];
  for await (const { path, text } of codebase.read(sampleOf(covered, MAX_FILES))) {
    files++;
    const hits = await search.find(rulesFor(path), path, text);
    const lines = hits.length > 0 ? text.split('\n') : [];
    for (const line of new Set(hits.map((hit) => hit.line))) {
      if (known.has(`${path}:${line}`) || ++count > MAX_LISTED) continue;
      matches.push({ path, line, text: (lines[line - 1] ?? '').trim().slice(0, MAX_TEXT).toWellFormed() });
    }
  }
  const problems = search.problems.map(({ message }) => `It ${message}.`);
  return { files, covered: covered.length, count, allowed: allowedIn(files), matches, problems };
}

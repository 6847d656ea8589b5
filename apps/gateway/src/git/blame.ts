import type { Blame } from '@precedent/contracts';
import { shallowCommits } from './history.js';
import type { ObjectStore } from './object-store.js';
import { onRefusal, type Git } from './run-git.js';

export interface LineRange {
  readonly startLine: number;
  readonly endLine: number;
}

const TIMEOUT_MS = 20_000;
/** Keeps the command line short. Past this, one range that spans them all is blamed and then trimmed. */
const MAX_RANGES = 500;
/** Blame walks back until it has found every line, which for an old line means the whole history. */
export const RECENT_COMMITS = 200;

/** The newest commit that is not recent, on the main line. Undefined where the history is shorter. */
export async function startOfRecent(git: Git, commit: string): Promise<string | undefined> {
  const args = ['rev-list', '--first-parent', `--skip=${RECENT_COMMITS}`, '--max-count=1', commit];
  return (await git(args, { lasting: true }).catch(onRefusal(''))).toString().trim() || undefined;
}

/**
 * Who last touched these lines, in line order and not yet redacted. Lines older than a shallow clone's
 * history are left out: git would credit them all to the clone's first commit. So are lines from `since` or
 * before it.
 */
export async function blameLines(
  store: ObjectStore,
  commit: string,
  path: string,
  ranges: readonly LineRange[],
  since?: string,
): Promise<Blame[]> {
  const [first, last] = [ranges[0], ranges.at(-1)];
  if (!first || !last) return [];
  const asked = ranges.length > MAX_RANGES ? [{ startLine: first.startLine, endLine: last.endLine }] : ranges;
  const options = asked.map(({ startLine, endLine }) => `-L${startLine},${endLine}`);
  const revisions = since === undefined ? commit : `${since}..${commit}`;
  const [output, cut] = await Promise.all([
    store.git(['blame', '--incremental', '--root', ...options, revisions, '--', path], {
      timeoutMs: TIMEOUT_MS,
      lasting: true,
    }),
    shallowCommits(store),
  ]);
  return parseBlame(output.toString())
    .filter((blame) => !cut.has(blame.commit))
    .flatMap((blame) => partsWithin(blame, ranges))
    .sort((a, b) => a.startLine - b.startLine);
}

function partsWithin(blame: Blame, ranges: readonly LineRange[]): Blame[] {
  return ranges
    .filter((range) => range.startLine <= blame.endLine && blame.startLine <= range.endLine)
    .map((range) => ({
      ...blame,
      startLine: Math.max(blame.startLine, range.startLine),
      endLine: Math.min(blame.endLine, range.endLine),
    }));
}

/** Each record ends at its `filename` line, and only a commit's first record says who made it, or that it lies outside the range. */
function parseBlame(output: string): Blame[] {
  const commits = new Map<string, Pick<Blame, 'commit' | 'author' | 'date' | 'summary'>>();
  const records = output.split(/\nfilename [^\n]*\n/).slice(0, -1);
  const outside = new Set<string>();
  return records.flatMap((record) => {
    const [header = '', ...details] = record.split('\n');
    const [commit = '', , line, count] = header.split(' ');
    if (details.includes('boundary')) outside.add(commit);
    if (outside.has(commit)) return [];
    const detail = (name: string): string =>
      details.find((text) => text.startsWith(`${name} `))?.slice(name.length + 1) ?? '';
    const about = commits.get(commit) ?? {
      commit,
      author: detail('author'),
      date: isoDate(Number(detail('author-time'))),
      summary: detail('summary'),
    };
    commits.set(commit, about);
    return { startLine: Number(line), endLine: Number(line) + Number(count) - 1, ...about };
  });
}

/** A commit may claim any time, even one that no `Date` can hold. */
export function isoDate(seconds: number): string {
  const date = new Date(seconds * 1000);
  return (Number.isNaN(date.getTime()) ? new Date(0) : date).toISOString();
}

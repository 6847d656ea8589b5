import type { Blame, FileOrigin, Hunk } from '@precedent/contracts';
import { blameLines, type LineRange } from '../../git/blame.js';
import { diffTexts } from '../../git/hunks.js';
import type { ObjectStore } from '../../git/object-store.js';
import { readablePath } from '../../git/raw-path.js';
import { readContents } from '../../pinned/contents.js';
import { listChange } from '../../pinned/listing.js';
import { redactBlame } from '../../pinned/messages.js';

/** Each takes a git process. The lines of any further files have no known origin. */
const MAX_FILES = 300;

/** For each readable text file that differs between `commit` and `head`. It walks only the commits between them. */
export async function traceOrigins(
  store: ObjectStore,
  commit: string,
  head: string,
  isIgnored: (path: string) => boolean,
): Promise<FileOrigin[]> {
  const files = [...(await listChange(store, { base: commit, head })).values()]
    .filter(({ entry, after }) => after && !isIgnored(entry.path))
    .slice(0, MAX_FILES);
  const contentOf = await readContents(
    store.git,
    files.flatMap(({ before, after }) => [before, after]),
  );
  const texts = files.flatMap(({ entry, before, after }) => {
    const text = after && contentOf(after).text;
    if (!text?.lines.length || text.transcoded !== undefined) return [];
    return { entry, rawPath: after?.rawPath ?? '', before: before && contentOf(before).text, after: text };
  });
  const hunks = await diffTexts(store, texts);
  return Promise.all(
    texts.map(async ({ entry, rawPath, before, after }, at) => {
      const endLine = after.lines.length;
      const blame = await blameLines(store, head, readablePath(rawPath), [{ startLine: 1, endLine }], commit);
      const kept = before ? keptLines(hunks[at] ?? [], endLine) : [];
      return { path: entry.path, oldPath: entry.oldPath, kept, blame: await redactBlame(blame) };
    }),
  );
}

/** The runs of a file's lines that its hunks did not add, each with the line at which it used to start. */
function keptLines(hunks: readonly Hunk[], length: number): FileOrigin['kept'] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const added = new Set(lines.flatMap((line) => (line.kind === 'added' ? line.newLine : [])));
  const removed = new Set(lines.flatMap((line) => (line.kind === 'removed' ? line.oldLine : [])));
  const kept: FileOrigin['kept'] = [];
  for (let line = 1, oldLine = 1; line <= length; line++) {
    if (added.has(line)) continue;
    while (removed.has(oldLine)) oldLine++;
    const last = kept.at(-1);
    if (last?.endLine === line - 1 && last.oldLine - last.startLine === oldLine - line) last.endLine = line;
    else kept.push({ startLine: line, endLine: line, oldLine });
    oldLine++;
  }
  return kept;
}

/** Who last touched these lines: what was sent for the new ones, and the host's blame for those that were kept. */
export async function blameThrough(
  { kept, blame }: FileOrigin,
  range: LineRange,
  blameAtHost: (range: LineRange) => Promise<Blame[]>,
): Promise<Blame[]> {
  const runs = partsIn(
    kept.map(({ oldLine, ...run }) => ({ ...run, movedBy: run.startLine - oldLine })),
    range,
  ).map((run) => moved(run, -run.movedBy));
  const [first, last] = [runs[0], runs.at(-1)];
  const atHost =
    first && last ? await blameAtHost({ startLine: first.startLine, endLine: last.endLine }) : [];
  const inherited = runs.flatMap((run) => partsIn(atHost, run).map((part) => moved(part, run.movedBy)));
  return [...inherited, ...partsIn(blame, range)].sort((a, b) => a.startLine - b.startLine);
}

function partsIn<T extends LineRange>(ranges: readonly T[], { startLine, endLine }: LineRange): T[] {
  return ranges
    .map((range) => ({
      ...range,
      startLine: Math.max(range.startLine, startLine),
      endLine: Math.min(range.endLine, endLine),
    }))
    .filter((part) => part.startLine <= part.endLine);
}

function moved<T extends LineRange>(range: T, by: number): T {
  return { ...range, startLine: range.startLine + by, endLine: range.endLine + by };
}

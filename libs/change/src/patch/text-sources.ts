import type { DiffLine } from '@precedent/contracts';
import type { Patch, PatchFile } from '@precedent/diff';

/** A line that more files than this hold, as one of a licence, says nothing of where it came from. */
const MAX_HOLDERS = 8;

/**
 * Gives the other files of a patch that held most of a new file's lines. A patch made without git, or without
 * renames, shows a move in no other way.
 */
export function sourceFinder({ files, commits = [] }: Patch): (file: PatchFile) => string[] {
  const kept = new Set(files.map(({ path }) => path));
  const gone = commits.flatMap((commit) => commit.files).filter(({ path }) => !kept.has(path));
  const holders = new Map<string, Set<string>>();
  for (const file of [...files, ...gone]) {
    for (const { kind, text } of wordedLines(file)) {
      if (kind !== 'added' || !kept.has(file.path))
        holders.set(text, (holders.get(text) ?? new Set()).add(file.path));
    }
  }
  return (file) => {
    const lines = file.change === 'added' ? wordedLines(file) : [];
    const votes = lines.flatMap(({ text }) => {
      const paths = holders.get(text);
      return paths && paths.size <= MAX_HOLDERS ? [...paths] : [];
    });
    return [...Map.groupBy(votes, (path) => path)].flatMap(([path, { length }]) =>
      length > lines.length / 2 ? path : [],
    );
  };
}

/** Any two files share their blank lines and braces. */
function wordedLines({ hunks }: PatchFile): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

import type { ChangedFile, DiffLine, RepoConfig } from '@precedent/contracts';
import { exclusionByPath, isIgnored } from './by-path.js';
import { exclude, EXCLUSIONS } from './exclusions.js';

/** Applies a repository's config to a patch. A new file that is mostly an ignored one's old lines is left out too. */
export function withoutIgnored(
  files: readonly ChangedFile[],
  config: Pick<RepoConfig, 'ignore'>,
): ChangedFile[] {
  const ignoredLines = new Set(
    files
      .filter(({ path }) => isIgnored(path, config))
      .flatMap(wordedLines)
      .flatMap(({ kind, text }) => (kind === 'added' ? [] : text)),
  );
  const isCopy = (file: ChangedFile): boolean => {
    const lines = file.change === 'added' ? wordedLines(file) : [];
    return lines.filter(({ text }) => ignoredLines.has(text)).length > lines.length / 2;
  };
  return files.map((file) => {
    const exclusion = exclusionByPath(file.path, config);
    if (exclusion) return exclude(file, exclusion);
    const cameFromIgnored = !file.excluded && (isIgnored(file.oldPath, config) || isCopy(file));
    return cameFromIgnored ? exclude(file, EXCLUSIONS.fromIgnored) : file;
  });
}

/** Any two files share their blank lines and braces. */
function wordedLines({ hunks }: ChangedFile): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

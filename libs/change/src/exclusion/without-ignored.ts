import type { ChangedFile, RepoConfig } from '@precedent/contracts';
import { exclusionByPath, isIgnored } from './by-path.js';
import { exclude, EXCLUSIONS } from './exclusions.js';

/** Applies a repository's config to a patch. A file whose text came from an ignored one is left out too. */
export function withoutIgnored(
  files: readonly ChangedFile[],
  config: Pick<RepoConfig, 'ignore'>,
): ChangedFile[] {
  return files.map((file) => {
    const exclusion = exclusionByPath(file.path, config);
    if (exclusion) return exclude(file, exclusion);
    const sources = file.excluded ? [] : [file.oldPath, ...(file.textFrom ?? [])];
    return sources.some((path) => isIgnored(path, config)) ? exclude(file, EXCLUSIONS.fromIgnored) : file;
  });
}

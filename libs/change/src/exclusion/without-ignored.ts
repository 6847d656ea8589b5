import type { ChangedFile, RepoConfig } from '@precedent/contracts';
import { exclusionByPath, isIgnored } from './by-path.js';
import { exclude, EXCLUSIONS } from './exclusions.js';
import { ignoresInPatch, isNewlyIgnored } from './newly-ignored.js';

/** Applies a repository's config to a patch. A file whose text came from an ignored one is left out too. */
export function withoutIgnored(
  files: readonly ChangedFile[],
  config: Pick<RepoConfig, 'ignore'>,
): ChangedFile[] {
  const ownList = ignoresInPatch(files);
  return files.map((file) => {
    const exclusion = exclusionByPath(file.path, config);
    if (exclusion) return exclude(file, exclusion);
    if (file.excluded) return file;
    const sources = [file.oldPath, ...(file.textFrom ?? [])];
    if (sources.some((path) => isIgnored(path, config))) return exclude(file, EXCLUSIONS.fromIgnored);
    return isNewlyIgnored(file, ownList) ? exclude(file, EXCLUSIONS.newlyIgnored) : file;
  });
}

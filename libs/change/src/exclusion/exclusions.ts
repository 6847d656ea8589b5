import { formatBytes, LIMITS, type ChangedFile, type Exclusion, type FileEntry } from '@precedent/contracts';

const skipped = (reason: string): Exclusion => ({ status: 'skipped', reason });

/** Why a file is not reviewed, in the same words for a branch and for a patch. */
export const EXCLUSIONS = {
  ignored: skipped('ignored by .precedent.yml'),
  lockFile: skipped('lock file'),
  vendored: skipped('vendored code'),
  generated: skipped('generated file'),
  minified: skipped('minified file'),
  sourceMap: skipped('source map'),
  binary: skipped('binary file'),
  image: skipped('image'),
  outputsOnly: skipped('only its outputs or metadata changed'),
  submodule: skipped('submodule'),
  empty: skipped('empty file'),
  renamed: skipped('renamed without changes'),
  copied: skipped('copied without changes'),
  modeOnly: skipped('only its mode changed'),
  tooLarge: { status: 'failed', reason: `too large to read: over ${formatBytes(LIMITS.fileBytes)}` },
  fromIgnored: {
    status: 'failed',
    reason:
      'moved or copied from an ignored file, so no model may read it; ignore it too, or review it yourself',
  },
  newlyIgnored: {
    status: 'failed',
    reason:
      'this change adds it to ignore, so no model may read it; merge that edit first, or review it yourself',
  },
  notText: {
    status: 'failed',
    reason:
      'named like text, but binary to git, as UTF-16 is; save it as UTF-8, or ignore it in .precedent.yml',
  },
} as const satisfies Record<string, Exclusion>;

/** For a text file in which no line changed. */
export function exclusionWithoutHunks({ change }: Pick<FileEntry, 'change'>): Exclusion {
  if (change === 'added' || change === 'deleted') return EXCLUSIONS.empty;
  return change === 'modified' ? EXCLUSIONS.modeOnly : EXCLUSIONS[change];
}

/** Drops a file's text. Given a built `ChangedFile` it keeps the secrets, which leak from a lock file too. */
export function exclude(
  file: FileEntry & Partial<Pick<ChangedFile, 'secrets'>>,
  exclusion: Exclusion,
): ChangedFile {
  const { path, oldPath, change, additions, deletions, secrets = [] } = file;
  const entry = { path, ...(oldPath === undefined ? {} : { oldPath }), change, additions, deletions };
  return { ...entry, excluded: exclusion, hunks: [], secrets, blame: [] };
}

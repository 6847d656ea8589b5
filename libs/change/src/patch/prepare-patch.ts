import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  LIMITS,
  PrecedentError,
  type ChangedFile,
  type Exclusion,
  type PreparedPatch,
} from '@precedent/contracts';
import { checkPatchSize, decodeText, parsePatch, type Patch, type PatchFile } from '@precedent/diff';
import { holdsRedaction, redact, redactTogether } from '@precedent/redaction';
import { abridge } from '../abridge/abridge.js';
import { buildChangedFile } from '../changed-file.js';
import { exclusionOfBinary } from '../exclusion/binary.js';
import { exclusionByContent } from '../exclusion/by-content.js';
import { exclusionByPath } from '../exclusion/by-path.js';
import { exclude, EXCLUSIONS, exclusionWithoutHunks } from '../exclusion/exclusions.js';
import type { FileVersions } from '../file-versions.js';
import { secretsOfSeries } from './series-secrets.js';
import { sourceFinder } from './text-sources.js';

const SUBMODULE_MODE = '160000';

export async function preparePatch(bytes: Uint8Array): Promise<PreparedPatch> {
  checkPatchSize(bytes.length);
  const decoded = decodeText(bytes);
  if (!decoded) {
    throw new PrecedentError(
      'invalid-input',
      'The patch holds NUL bytes, so it is not text. Unpack it if it is compressed, or make it without --text.',
    );
  }
  return prepareParsed(parsePatch(decoded.text));
}

export async function prepareParsed(patch: Patch): Promise<PreparedPatch> {
  const files: ChangedFile[] = [];
  const safeFiles = await withRedactedPaths(patch.files);
  // Before redaction, which may treat the same line differently at another path.
  const sourcesOf = sourceFinder({ ...patch, files: safeFiles });
  for (const file of safeFiles) {
    const sources = sourcesOf(file);
    const textFrom = await Promise.all(sources.map(async (path) => (await redact(path)).text));
    files.push({ ...(await prepareFile(file)), ...(textFrom.length > 0 && { textFrom }) });
  }
  const commitSecrets = await secretsOfSeries(patch.commits ?? []);
  return {
    ...(await redactMessage(patch, files)),
    ...(commitSecrets.length > 0 && { commitSecrets }),
    files,
  };
}

async function prepareFile(file: PatchFile): Promise<ChangedFile> {
  const { path, oldPath, change, hunks } = file;
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const additions = lines.filter(({ kind }) => kind === 'added').length;
  const deletions = lines.filter(({ kind }) => kind === 'removed').length;
  const versions: FileVersions = {
    entry: { path, ...(oldPath === undefined ? {} : { oldPath }), change, additions, deletions },
    hunks,
    newLines: change === 'added' ? lines.map(({ text }) => text) : undefined,
  };
  const built = await buildChangedFile(versions);
  const exclusion = exclusionOf(file, versions);
  if (exclusion) return exclude(built, exclusion);
  const abridged = abridge(built, versions);
  const bytes = abridged.hunks
    .flatMap((hunk) => hunk.lines)
    .reduce((sum, { text }) => sum + Buffer.byteLength(text) + 1, 0);
  return bytes > LIMITS.fileBytes ? exclude(built, EXCLUSIONS.tooLarge) : abridged;
}

function exclusionOf(file: PatchFile, versions: FileVersions): Exclusion | undefined {
  const byPath = exclusionByPath(file.path, DEFAULT_REPO_CONFIG);
  if (byPath) return byPath;
  if (file.binary) return exclusionOfBinary(file);
  if ((file.newMode ?? file.oldMode) === SUBMODULE_MODE) return EXCLUSIONS.submodule;
  return file.hunks.length === 0 ? exclusionWithoutHunks(file) : exclusionByContent(versions);
}

async function withRedactedPaths(files: readonly PatchFile[]): Promise<PatchFile[]> {
  const paths = files.flatMap(({ path, oldPath }) => (oldPath === undefined ? [path] : [path, oldPath]));
  const results = await redactTogether(paths);
  // The number keeps apart two paths that differ only in their secrets.
  const safe = new Map(
    results.map(({ text }, index) => [paths[index], text !== paths[index] ? `${index + 1}-${text}` : text]),
  );
  return files.map((file) => ({ ...file, path: safe.get(file.path) ?? '', oldPath: safe.get(file.oldPath) }));
}

async function redactMessage(
  patch: Patch,
  files: readonly ChangedFile[],
): Promise<Omit<PreparedPatch, 'files'>> {
  // A message may repeat a password that only its place in a file gives away.
  const sources = patch.files.filter((_, index) => heldSecrets(files[index]));
  const undone = (patch.commits ?? []).flatMap((commit) => commit.files);
  const code = [...sources, ...undone].flatMap(({ hunks }) =>
    hunks.map(({ lines }) => lines.map(({ text }) => text).join('\n')),
  );
  const [title, description, author] = await redactTogether([
    patch.title,
    patch.description,
    patch.author ?? '',
    ...code,
  ]);
  // Lines count through the title and on into the description.
  const messageSecrets = [title, description].flatMap((part, linesAbove) =>
    (part?.secrets ?? []).map(({ line, kind, fingerprint }) => ({
      line: line + linesAbove,
      kind,
      fingerprint,
    })),
  );
  return {
    title: title && title.text !== '' ? title.text : titleFor(files),
    description: description?.text ?? '',
    ...(author?.text ? { author: author.text } : {}),
    messageSecrets,
  };
}

function heldSecrets(file: ChangedFile | undefined): boolean {
  if (!file) return false;
  return (
    file.secrets.length > 0 || file.hunks.some(({ lines }) => lines.some(({ text }) => holdsRedaction(text)))
  );
}

function titleFor(files: readonly ChangedFile[]): string {
  const [only] = files;
  return only && files.length === 1 ? `Patch to ${only.path}` : `Patch to ${files.length} files`;
}

import { readableIgnores, REPO_CONFIG_PATH } from '@precedent/config';
import type { ChangedFile, FileEntry, Hunk } from '@precedent/contracts';
import { linesOn } from '@precedent/diff';
import { isIgnored } from './by-path.js';

/** Whether a change's own `ignore` list covers one of its files. The list itself is always reviewed. */
export function isNewlyIgnored({ path, oldPath }: FileEntry, ignore: string[]): boolean {
  return path !== REPO_CONFIG_PATH && [path, oldPath].some((each) => isIgnored(each, { ignore }));
}

/** The `ignore` patterns in a patch's version of the config, as far as the patch shows them. */
export function ignoresInPatch(files: readonly ChangedFile[]): string[] {
  const config = files.find(({ path }) => path === REPO_CONFIG_PATH);
  return config?.lines ? readableIgnores(config.lines.join('\n')) : (config?.hunks.flatMap(ignoresIn) ?? []);
}

/** A hunk may start inside a list whose key it does not show. Taking that for `ignore` errs on the safe side. */
function ignoresIn(hunk: Hunk): string[] {
  const lines = linesOn(hunk, 'new').map(({ text }) => text);
  const key = lines.findIndex((line) => /^["']?ignore["']?\s*:/.test(line));
  return readableIgnores((key < 0 ? ['ignore:', ...lines] : lines.slice(key)).join('\n'));
}

import type { ReviewFile } from '../change/source-file.js';
import { passagesOf, type Passage } from './passages.js';

/** A model that is shown dozens of files at once skims them. */
const MAX_FILES = 12;

/** What one finding call reads. */
export type Bundle = readonly Passage[];

/** Keeps the files' order, so that the riskiest are read first. */
export function bundle(files: readonly ReviewFile[], maxTokens: number): Bundle[] {
  const bundles: Passage[][] = [];
  let tokens = 0;
  for (const passage of files.flatMap((file) => passagesOf(file, maxTokens))) {
    const last = bundles.at(-1);
    if (last && last.length < MAX_FILES && tokens + passage.tokens <= maxTokens) {
      last.push(passage);
      tokens += passage.tokens;
    } else {
      bundles.push([passage]);
      tokens = passage.tokens;
    }
  }
  return bundles;
}

export function pathsOf(passages: Bundle): string[] {
  return [...new Set(passages.map((passage) => passage.file.path))];
}

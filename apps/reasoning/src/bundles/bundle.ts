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

/**
 * The same changed lines in smaller bundles: the files in two halves, or one file's rows in parts.
 * None where the bundle is one passage of at most `leastTokens`, or a line that cannot be split.
 */
export function splitBundle(passages: Bundle, leastTokens: number): Bundle[] {
  const [first, second] = passages;
  if (second) {
    const middle = Math.ceil(passages.length / 2);
    return [passages.slice(0, middle), passages.slice(middle)];
  }
  if (!first || first.tokens <= leastTokens) return [];
  const { file, rows, tokens } = first;
  // Over half, since a cut between units leaves the first part short, and the rest should fit in one more.
  const parts = passagesOf({ ...file, rows }, Math.ceil(tokens * 0.6));
  return parts.every((part) => part.tokens < tokens) ? parts.map((part) => [{ ...part, file }]) : [];
}

export function pathsOf(passages: Bundle): string[] {
  return [...new Set(passages.map((passage) => passage.file.path))];
}

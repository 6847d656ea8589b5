import { EXCLUSIONS, isNamedLikeText } from '@precedent/change';
import { hasCode, type Exclusion, type SecretSighting } from '@precedent/contracts';
import { redactTogether } from '@precedent/redaction';
import type { ObjectStore } from '../git/object-store.js';
import { readablePath } from '../git/raw-path.js';
import { GitFailure } from '../git/run-git.js';
import { streamDiff, type Piece } from '../git/streamed-diff.js';
import { kindOf, type TreeEntry } from '../git/tree.js';

const WINDOW_LENGTH = 256 * 1024;
/** Longer than a private key, so that every secret lies whole in some window. */
const OVERLAP_LENGTH = 16 * 1024;
/** A dump of a table of tokens is a blocker long before this. */
const MAX_SECRETS = 1000;

/** Whether a version that gave no text may hold text all the same. */
export function needsStreaming({ rawPath }: TreeEntry, problem: Exclusion | undefined): boolean {
  return problem === EXCLUSIONS.tooLarge || (problem === EXCLUSIONS.binary && isNamedLikeText(rawPath));
}

/** The secrets on the lines that `after` adds, for a file of any size. Undefined when git cannot compare the two. */
export async function streamSecrets(
  store: ObjectStore,
  before: TreeEntry | undefined,
  after: TreeEntry,
): Promise<SecretSighting[] | undefined> {
  const path = readablePath(after.rawPath);
  const beforeId = before && kindOf(before) === 'file' ? before.id : undefined;
  try {
    return await streamDiff(store, beforeId, after.id, async (pieces) => {
      const found = new Map<string, SecretSighting>();
      for await (const window of windowsOf(pieces)) {
        for (const secret of await secretsIn(window, path))
          found.set(`${secret.line} ${secret.fingerprint}`, secret);
        if (found.size >= MAX_SECRETS) break;
      }
      return [...found.values()].slice(0, MAX_SECRETS);
    });
  } catch (error) {
    if (error instanceof GitFailure || hasCode(error, 'unavailable')) return undefined;
    throw error;
  }
}

async function* windowsOf(pieces: AsyncIterable<Piece>): AsyncGenerator<Piece[]> {
  let window: Piece[] = [];
  let length = 0;
  for await (const piece of pieces) {
    window.push(piece);
    length += piece.text.length;
    if (length < WINDOW_LENGTH) continue;
    yield window;
    length = 0;
    const start = window.findLastIndex(({ text }) => (length += text.length) >= OVERLAP_LENGTH);
    window = window.slice(start);
  }
  yield window;
}

async function secretsIn(window: readonly Piece[], path: string): Promise<SecretSighting[]> {
  // Without its NULs, ASCII that was saved as UTF-16 reads as itself.
  const text = window
    .map((piece) => piece.text)
    .join('')
    .replace(/\0|\r(?=\0?\n)/g, '');
  const [redacted] = await redactTogether([text], { path });
  const lines = window.filter(({ line }, at) => line !== window[at - 1]?.line);
  return (redacted?.secrets ?? []).flatMap(({ endLine, ...secret }) => {
    const added = lines.slice(secret.line - 1, endLine).find(({ isAdded }) => isAdded);
    return added ? { ...secret, line: added.line } : [];
  });
}

import { languageOf, type Language } from '@precedent/source';
import type { Facts } from '../facts.js';
import { manifestKindOf, readManifest, type ManifestKind } from './manifests.js';
import { readModule } from './read-module.js';

export type Format = Language | ManifestKind;

const THIRD_PARTY = /(^|\/)(node_modules|vendor|site-packages)\//;

/** Finding a node's column takes as long as its line, so minified code would take minutes. */
const MAX_LINE_LENGTH = 20_000;

/** Undefined for a file that is not read. It can be imported all the same, as a stylesheet can. */
export function formatOf(path: string): Format | undefined {
  return THIRD_PARTY.test(path)
    ? undefined
    : (manifestKindOf(path.slice(path.lastIndexOf('/') + 1)) ?? languageOf(path));
}

export async function readFacts(format: Format, text: string | undefined, blob: string): Promise<Facts> {
  if (text === undefined || text.split('\n').some((line) => line.length > MAX_LINE_LENGTH))
    return { is: 'unread' };
  try {
    return format === 'package' || format === 'tsconfig' || format === 'go-mod' || format === 'cargo'
      ? readManifest(format, text)
      : await readModule(format, `${text}\n`, blob);
  } catch (error) {
    // Nesting that overflows the stack is the file's own fault. A parser that does not load must not be cached.
    if (error instanceof RangeError) return { is: 'unread' };
    throw error;
  }
}

import { posix } from 'node:path';
import { exclusionByPath } from '@precedent/change';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import { languageOf, type Language } from '@precedent/source';
import type { Files } from '../imports/resolving/layout.js';

const WEB = ['.vue', '.svelte', '.astro', '.mdx'];
const JVM = ['.scala', '.groovy', '.jsp'];

/** Kinds of file that can import from a language, and whose imports are not read. */
const UNTRACED: Partial<Record<Language, readonly string[]>> = {
  typescript: WEB,
  tsx: WEB,
  javascript: WEB,
  java: JVM,
  kotlin: JVM,
  csharp: ['.razor', '.cshtml', '.fs', '.vb'],
  python: ['.ipynb', '.pyx'],
};

/** Names the source files whose imports could not be read. Undefined when there is none. */
export function unreadFiles(files: Files): string | undefined {
  const unread: string[] = [];
  for (const [path, facts] of files) {
    // Nobody needs telling, review after review, that a bundle is minified, or that they ignore a file.
    if (facts?.is === 'unread' && !facts.ignored && !exclusionByPath(path, DEFAULT_REPO_CONFIG))
      unread.push(path);
  }
  const [first] = unread.sort();
  return unread.length > 1 ? `${first} and ${unread.length - 1} more` : first;
}

/** Sentences that say where `path` may have importers that the graph does not know. */
export function unseenImporters(files: Files, path: string): string[] {
  const language = languageOf(path);
  const extensions = new Set(files.keys().map((each) => posix.extname(each)));
  const untraced = (language && UNTRACED[language])?.filter((extension) => extensions.has(extension)) ?? [];
  const unread = unreadFiles(files);
  const ignoresAny = files.values().some((facts) => facts?.is === 'unread' && facts.ignored);
  return [
    ...(language ? [] : ["Imports are not traced in this file's own language."]),
    ...(untraced.length > 0 ? [`Imports are not traced in ${untraced.join(', ')} files.`] : []),
    ...(unread ? [`The imports of ${unread} could not be read.`] : []),
    ...(ignoresAny ? ['Imports are not traced in the files that the team ignores.'] : []),
  ];
}

import type { FileEntry } from '@precedent/contracts';
import { languageOf } from '@precedent/source';

const SENSITIVE =
  /\b(auth([nz]|enticat\w*|oriz\w*)?|oauth|login|sessions?|tokens?|passwords?|secrets?|crypto\w*|security|permissions?|acl|payments?|billing|migrations?|sql|workflows|dockerfile)\b/;
const TEST = /\b(tests?|specs?|fixtures?|testdata|mocks?|examples?|snap)\b/;
const PROSE = /\.(md|mdx|rst|txt|adoc)$/i;

/** What kind of file its path makes it, from 0 for prose to 5 for sensitive code. */
export function roleOf(path: string): number {
  const words = path
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();
  if (PROSE.test(path)) return 0;
  if (TEST.test(words)) return 1;
  return (languageOf(path) ? 3 : 2) + (SENSITIVE.test(words) ? 2 : 0);
}

/** Where a fault is likelier and costs more, judged from the path and size alone. Only the order matters. */
function riskOf(file: FileEntry): number {
  // A thousand changed lines add 1, so size orders files within a kind more than across kinds.
  return roleOf(file.path) + Math.log10(1 + file.additions + file.deletions) / 3;
}

export function riskiestFirst(files: readonly FileEntry[]): FileEntry[] {
  return files
    .map((file) => ({ file, risk: riskOf(file) }))
    .sort((a, b) => b.risk - a.risk)
    .map(({ file }) => file);
}

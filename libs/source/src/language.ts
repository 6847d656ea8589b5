import { posix } from 'node:path';

export type Language =
  | 'typescript'
  | 'tsx'
  | 'javascript'
  | 'python'
  | 'go'
  | 'java'
  | 'ruby'
  | 'rust'
  | 'csharp'
  | 'php'
  | 'kotlin';

/** An extension starts with a dot; anything else is a file's whole name. */
const NAMES: readonly (readonly [Language, readonly string[]])[] = [
  ['typescript', ['.ts', '.mts', '.cts']],
  ['tsx', ['.tsx']],
  ['javascript', ['.js', '.jsx', '.mjs', '.cjs']],
  ['python', ['.py', '.pyi', '.pyw']],
  ['go', ['.go']],
  ['java', ['.java']],
  ['ruby', ['.rb', '.rake', '.gemspec', '.ru', 'rakefile', 'gemfile']],
  ['rust', ['.rs']],
  ['csharp', ['.cs', '.csx']],
  ['php', ['.php', '.phtml']],
  ['kotlin', ['.kt', '.kts']],
];

/** Undefined for a file that no grammar reads. */
export function languageOf(path: string): Language | undefined {
  const { base, ext } = posix.parse(path.toLowerCase());
  return NAMES.find(([, names]) => names.includes(ext || base))?.[0];
}

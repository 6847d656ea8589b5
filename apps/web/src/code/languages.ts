import type { LanguageFn } from 'highlight.js';

type Grammar = () => Promise<{ default: LanguageFn }>;

/** Each grammar is a file of its own, fetched when code in its language is first shown. */
const LANGUAGES: [name: string, endings: string, load: Grammar][] = [
  ['bash', 'sh bash zsh', () => import('highlight.js/lib/languages/bash')],
  ['c', 'c h', () => import('highlight.js/lib/languages/c')],
  ['cpp', 'cc cpp cxx hpp', () => import('highlight.js/lib/languages/cpp')],
  ['csharp', 'cs', () => import('highlight.js/lib/languages/csharp')],
  ['css', 'css scss less', () => import('highlight.js/lib/languages/css')],
  ['dockerfile', 'dockerfile', () => import('highlight.js/lib/languages/dockerfile')],
  ['go', 'go', () => import('highlight.js/lib/languages/go')],
  ['ini', 'ini toml cfg', () => import('highlight.js/lib/languages/ini')],
  ['java', 'java', () => import('highlight.js/lib/languages/java')],
  ['javascript', 'js jsx mjs cjs', () => import('highlight.js/lib/languages/javascript')],
  ['json', 'json jsonc jsonl', () => import('highlight.js/lib/languages/json')],
  ['kotlin', 'kt kts', () => import('highlight.js/lib/languages/kotlin')],
  ['makefile', 'makefile mk', () => import('highlight.js/lib/languages/makefile')],
  ['markdown', 'md mdx', () => import('highlight.js/lib/languages/markdown')],
  ['php', 'php', () => import('highlight.js/lib/languages/php')],
  ['python', 'py pyi', () => import('highlight.js/lib/languages/python')],
  ['ruby', 'rb rake gemfile', () => import('highlight.js/lib/languages/ruby')],
  ['rust', 'rs', () => import('highlight.js/lib/languages/rust')],
  ['sql', 'sql', () => import('highlight.js/lib/languages/sql')],
  ['swift', 'swift', () => import('highlight.js/lib/languages/swift')],
  ['typescript', 'ts tsx mts cts', () => import('highlight.js/lib/languages/typescript')],
  ['xml', 'xml html svg vue', () => import('highlight.js/lib/languages/xml')],
  ['yaml', 'yml yaml', () => import('highlight.js/lib/languages/yaml')],
];

export function languageOf(path: string): { name: string; load: Grammar } | undefined {
  const ending = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  const language = LANGUAGES.find(([, endings]) => endings.split(' ').includes(ending));
  return language && { name: language[0], load: language[2] };
}

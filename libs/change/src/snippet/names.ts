import { posix } from 'node:path';

/** Each extension, and the other words for it on a code fence or as Slack's file type. */
const LANGUAGES: Readonly<Record<string, readonly string[]>> = {
  c: [],
  cpp: ['c++'],
  cs: ['csharp', 'c#'],
  css: [],
  diff: ['patch'],
  go: ['golang'],
  html: [],
  java: [],
  js: ['javascript'],
  json: [],
  jsx: [],
  kt: ['kotlin'],
  php: [],
  py: ['python'],
  rb: ['ruby'],
  rs: ['rust'],
  scala: [],
  sh: ['bash', 'shell', 'zsh'],
  sql: [],
  swift: [],
  tf: ['terraform', 'hcl'],
  toml: [],
  ts: ['typescript'],
  tsx: [],
  xml: [],
  yaml: ['yml'],
};

function extensionOf(language = ''): string | undefined {
  const word = language.toLowerCase();
  return Object.entries(LANGUAGES).find((names) => names.flat().includes(word))?.[0];
}

export function isLanguage(word: string): boolean {
  return extensionOf(word) !== undefined;
}

export interface SnippetLabels {
  /** Of the file that it came in. */
  readonly name?: string | undefined;
  readonly language?: string | undefined;
}

/** The path to review a snippet under, and whether its author called it a diff. */
export function nameSnippet({ name = '', language }: SnippetLabels): { path: string; isDiff: boolean } {
  const base = posix.basename(name.replace(/\p{C}/gu, '').replaceAll('\\', '/')).trim();
  // Slack names a snippet that has no title "Untitled" or "-", with or without an extension.
  const named = /^\.*$/.test(base) ? 'snippet' : base.replace(/^(?:untitled|-)(?=\.|$)/i, 'snippet');
  const path = named.replace(/\.(?:diff|patch)$/i, '');
  const extension = extensionOf(language);
  if (path !== named || extension === 'diff') return { path: path || 'snippet', isDiff: true };
  return { path: extension && !path.includes('.') ? `${path}.${extension}` : path, isDiff: false };
}

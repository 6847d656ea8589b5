import type { Language } from '@precedent/source';

const CLOSERS: Partial<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const QUOTED_OR_COMMENT = /\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?<=^|\s)(?:\/\/|# ).*/gm;
const TEMPLATE_OR_REGEX = /`[^`]*`|(?<=[(,=]\s*)\/(?:\\.|[^/\\\n])+\//g;

interface Brackets {
  readonly strays: readonly string[];
  readonly closers: string;
}

/** What must stand around a piece of a body, or of a class, for it to parse as what it is. Each keeps the lines' numbers. */
const SETTINGS: Partial<Record<Language, readonly string[]>> = {
  typescript: ['class _ { ', 'class _ { _() { '],
  tsx: ['class _ { ', 'class _ { _() { '],
  javascript: ['class _ { ', 'class _ { _() { '],
  go: ['func _() { '],
  java: ['class _ { void _() { ', 'class _ { '],
  csharp: ['class _ { void _() { ', 'class _ { '],
  rust: ['fn _x() { '],
  kotlin: ['fun x() { '],
  php: ['class _ { ', 'class _ { function _() { '],
};

/** The brackets that a text closes without opening, and those that would close what it leaves open. */
function bracketsOf(text: string): Brackets {
  return unpairedIn(text.replace(QUOTED_OR_COMMENT, ''));
}

/** The same for a pattern in any language, where `a // b` may be no comment and `<'a>` no string. */
export function bracketsOfPattern(pattern: string): Brackets {
  const readings = [pattern, pattern.replace(TEMPLATE_OR_REGEX, '')].flatMap((text) => [
    bracketsOf(text),
    unpairedIn(text),
  ]);
  return readings.find(({ strays, closers }) => strays.length + closers.length === 0) ?? bracketsOf(pattern);
}

function unpairedIn(text: string): Brackets {
  const [open, strays]: [string[], string[]] = [[], []];
  for (const character of text) {
    const closer = CLOSERS[character];
    if (closer) open.push(closer);
    else if (open.at(-1) === character) open.pop();
    else if (')]}'.includes(character)) strays.push(character);
  }
  return { strays, closers: open.reverse().join('') };
}

/** Lines from the middle of a file, as they stand. */
export function fragment(language: Language, text: string): string {
  return language === 'php' && !text.includes('<?') ? `<?php ${text}` : text;
}

/**
 * Ways to read lines from the middle of a file as a whole one. A thread's hunk ends at the line that was
 * commented on, which is often halfway through a call.
 */
export function readingsOf(language: Language, lines: readonly string[]): string[] {
  const text = lines.join('\n');
  const { strays, closers } = bracketsOf(text);
  const openers = strays.map((stray) => ({ ')': '_(', ']': '[' })[stray] ?? '{ ');
  const mended = `${openers.reverse().join('')}${text}\n${closers}`;
  const inSettings = (SETTINGS[language] ?? []).map((start) => {
    const { closers: rest } = bracketsOf(start + text);
    return `${start}${text}\n${rest.replace(/\)(\}+)$/, ');$1')}`;
  });
  return [...new Set([text, mended, ...inSettings])].map((reading) => fragment(language, reading));
}

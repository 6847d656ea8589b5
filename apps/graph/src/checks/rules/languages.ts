import type { Language } from '@precedent/source';

/** What ast-grep calls each. */
const NAMES: readonly (readonly [Language, ...string[]])[] = [
  ['typescript', 'ts'],
  ['tsx'],
  ['javascript', 'js', 'jsx'],
  ['python', 'py'],
  ['go', 'golang'],
  ['java'],
  ['ruby', 'rb'],
  ['rust', 'rs'],
  ['csharp', 'cs', 'c#'],
  ['php'],
  ['kotlin', 'kt'],
];

export const LANGUAGES = NAMES.map(([language]) => language);

export function languageNamed(name: string): Language | undefined {
  return NAMES.find((names) => names.includes(name.trim().toLowerCase()))?.[0];
}

/** To a team, `.ts` and `.tsx` are one language. A rule that names none is for all. */
export function languagesFor(named: Language | undefined): readonly Language[] {
  if (named === undefined) return LANGUAGES;
  return named === 'typescript' || named === 'tsx' ? ['typescript', 'tsx'] : [named];
}

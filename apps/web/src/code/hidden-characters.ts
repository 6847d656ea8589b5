/**
 * Characters that draw nothing, or reorder or break what is drawn: controls, format characters, fillers and
 * variation selectors. The one selector that follows an emoji is left, since it only asks for colour.
 */
const HIDDEN = /((?![\t\n]|(?<=\p{Emoji})\uFE0F)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

export interface Run {
  text: string;
  /** The text is then the character's name, such as U+202E. */
  hidden: boolean;
}

export function revealHidden(text: string): Run[] {
  return text
    .split(HIDDEN)
    .map((part, index) =>
      index % 2 === 0 ? { text: part, hidden: false } : { text: nameOf(part), hidden: true },
    )
    .filter((run) => run.text !== '');
}

/** For where there can be no markup, such as a tooltip or the tab's title. */
export function spellHidden(text: string): string {
  return revealHidden(text)
    .map((run) => (run.hidden ? `<${run.text}>` : run.text))
    .join('');
}

function nameOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

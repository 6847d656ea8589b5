/**
 * Controls, bidi overrides, other invisible characters and broken surrogates. Tabs and line feeds
 * are layout, and the two joiners are part of ordinary Persian, Hindi and emoji.
 */
export const HIDDEN = /(?![\t\n]|\u200c|\u200d)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** Spells out, as `<U+001B>`, each character that could drive a terminal or disguise the text around it. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(HIDDEN, spellOut);
}

/** For a name, in which even a tab or a line break is a disguise. */
export function printableName(name: string): string {
  return name.replace(HIDDEN, spellOut).replace(/[\t\n]/g, spellOut);
}

function spellOut(character: string): string {
  return `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;
}

import { holdsOmission, isGarbled } from '@precedent/diff';
import { holdsRedaction } from '@precedent/redaction';
import type { Location } from './locate-quote.js';

/** A replacement that can be applied blindly, or none: the finding stands without it. */
export function safeSuggestion(suggestion: string | undefined, place: Location): string | undefined {
  // Replacing a whole line with what was meant for a part of it would lose the rest.
  if (!suggestion?.trim() || place.side === 'old' || !place.whole) return undefined;
  const original = place.lines.map((row) => row.text).join('\n');
  if (!isVerbatim(original) || !isVerbatim(suggestion)) return undefined;

  const text = suggestion.replaceAll('\r\n', '\n').replace(/^\n+|\n+$/g, '');
  const fenced = original.includes('```') ? undefined : /^```\w*\n([^]*)\n```$/.exec(text)?.[1];
  const replacement = indented(fenced ?? text, original);
  return replacement === original ? undefined : replacement;
}

function isVerbatim(text: string): boolean {
  return !holdsRedaction(text) && !holdsOmission(text) && !isGarbled(text);
}

/** Models often drop the indentation, which in some languages is the meaning. */
function indented(text: string, original: string): string | undefined {
  const indent = /^[ \t]*/.exec(original)?.[0] ?? '';
  if (!indent || /^[ \t]/.test(text)) return text;
  const lines = text.split('\n');
  const later = lines.slice(1).filter((line) => line.trim());
  // Later lines that are all indented may be nested under the first, or may have kept their own indentation.
  if (later.length > 0 && later.every((line) => line.startsWith(indent))) return undefined;
  return lines.map((line) => (line.trim() ? indent + line : line)).join('\n');
}

import type { Exclusion, Side } from '@precedent/contracts';
import { linesOn } from '@precedent/diff';
import type { FileVersions } from '../file-versions.js';
import { EXCLUSIONS } from './exclusions.js';

/** Room for a licence above the notice. */
const HEADER_LINES = 40;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#|--|;|%|<!--|<\?|"""|''')/;
const NOTICES = [
  /^\W*@generated\b/,
  /^\W*<auto-?generated/i,
  /^\W*(?:this (?:file|code) (?:is|was|has been) )(?:auto-?|automatically )generated\b/i,
];
const GENERATED = /\b(?:auto)?generated\b/i;
const HANDS_OFF = /\b(?:do not|don't) (?:\w+ )?(?:edit|modify)\b/i;

const MINIFIABLE = /\.(?:[cm]?js|css)$/;
const MINIFIED_LINE = 500;

const DRAWING_LINE = 2000;
const SCRIPTING = /<(?:\w+:)?(?:script|foreignObject)|\son\w+\s*=|javascript:/i;

/**
 * Generated files, minified ones and drawings, known by their text. Each version that exists must look that way, so that
 * adding a header to a hand-written file hides nothing.
 */
export function exclusionByContent(file: FileVersions): Exclusion | undefined {
  const { change, path } = file.entry;
  const sides: Side[] = change === 'added' ? ['new'] : change === 'deleted' ? ['old'] : ['old', 'new'];
  const versions = sides.map((side) => startOf(file, side));
  if (versions.every(hasGeneratedHeader)) return EXCLUSIONS.generated;
  if (isDrawing(file)) return EXCLUSIONS.image;
  return MINIFIABLE.test(path) && versions.every(isMinified) ? EXCLUSIONS.minified : undefined;
}

/** An SVG as a drawing program saves it. One that gains or loses a script is code. */
function isDrawing({ entry, hunks }: FileVersions): boolean {
  if (!/\.svg$/i.test(entry.path)) return false;
  const changed = hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind !== 'context');
  return (
    changed.some(({ text }) => text.length >= DRAWING_LINE) &&
    !changed.some(({ text }) => SCRIPTING.test(text))
  );
}

/** A version from its first line on, as far as it is known. */
function startOf({ hunks, oldLines, newLines }: FileVersions, side: Side): readonly string[] {
  const whole = side === 'new' ? newLines : oldLines;
  if (whole) return whole;
  const shown = hunks[0] ? linesOn(hunks[0], side) : [];
  return shown[0]?.line === 1 ? shown.map(({ text }) => text) : [];
}

/** Only comments before the first line of code count: a generator holds the same words further down. */
function hasGeneratedHeader(lines: readonly string[]): boolean {
  const head = lines.slice(0, HEADER_LINES).map((line) => line.slice(0, 300));
  const code = head.findIndex((line) => line.trim() !== '' && !COMMENT.test(line));
  const header = code < 0 ? head : head.slice(0, code);
  return header.some(
    (line, index) =>
      NOTICES.some((notice) => notice.test(line)) ||
      (GENERATED.test(line) &&
        header.slice(Math.max(0, index - 1), index + 2).some((near) => HANDS_OFF.test(near))),
  );
}

/** Most lines must be long: one embedded image does not make a style sheet minified. */
function isMinified(lines: readonly string[]): boolean {
  const code = lines.filter(
    (line) => line.length >= MINIFIED_LINE || (line.trim() !== '' && !COMMENT.test(line)),
  );
  return code.filter((line) => line.length >= MINIFIED_LINE).length > code.length / 2;
}

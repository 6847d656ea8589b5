import type { ChangedFile, DiffLine, Hunk, SecretSighting, Side } from '@precedent/contracts';
import { linesOn } from '@precedent/diff';
import { holdsRedaction, redactTogether, type SecretExtent } from '@precedent/redaction';
import type { FileVersions } from './file-versions.js';

/** Consecutive lines of one version of a file. */
interface Passage {
  side: Side;
  firstLine: number;
  lines: readonly string[];
}

/**
 * Redacts a file so that its hunks and its lines agree, and lists the secrets on added lines. It decides no
 * exclusion: pass the result to `exclude` to skip the file and keep its secrets.
 */
export async function buildChangedFile({
  entry,
  hunks,
  oldLines,
  newLines,
}: FileVersions): Promise<ChangedFile> {
  const passages = [...passagesOf('new', hunks, newLines), ...passagesOf('old', hunks, oldLines)];
  const results = await redactTogether(
    passages.map(({ lines }) => lines.join('\n')),
    { path: entry.path },
  );

  const redacted = { new: new Map<number, string>(), old: new Map<number, string>() };
  const extents: SecretExtent[] = [];
  passages.forEach(({ side, firstLine, lines }, index) => {
    const result = results[index];
    if (!result || !holdsRedaction(result.text)) return;
    result.text.split('\n').forEach((text, offset) => {
      if (text !== lines[offset]) redacted[side].set(firstLine + offset, text);
    });
    for (const secret of side === 'new' ? result.secrets : []) {
      extents.push({ ...secret, line: secret.line + firstLine - 1, endLine: secret.endLine + firstLine - 1 });
    }
  });

  const redactLine = (line: DiffLine): DiffLine => {
    const text = line.kind === 'removed' ? redacted.old.get(line.oldLine) : redacted.new.get(line.newLine);
    return text === undefined ? line : { ...line, text };
  };
  return {
    ...entry,
    hunks: hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(redactLine) })),
    ...(newLines ? { lines: newLines.map((text, index) => redacted.new.get(index + 1) ?? text) } : {}),
    secrets: onAddedLines(extents, hunks),
    blame: [],
  };
}

/** The whole version where there is one, since a hunk may not show what makes a line a secret. */
function passagesOf(side: Side, hunks: readonly Hunk[], whole: readonly string[] | undefined): Passage[] {
  const shown = hunks.map((hunk) => linesOn(hunk, side));
  if (!whole) {
    return shown.map((lines) => ({
      side,
      firstLine: lines[0]?.line ?? 1,
      lines: lines.map(({ text }) => text),
    }));
  }
  // Were a hunk ever to differ from the file, it is the hunk's text that must not get through unscanned.
  const strays = shown.flat().filter(({ line, text }) => whole[line - 1] !== text);
  return [
    { side, firstLine: 1, lines: whole },
    ...strays.map(({ line, text }) => ({ side, firstLine: line, lines: [text] })),
  ];
}

/** A secret of many lines is reported once, at the first of them that the change adds. */
function onAddedLines(extents: readonly SecretExtent[], hunks: readonly Hunk[]): SecretSighting[] {
  if (extents.length === 0) return [];
  const added = new Set(
    hunks.flatMap(({ lines }) => lines.filter((line) => line.kind === 'added')).map(({ newLine }) => newLine),
  );
  return extents.flatMap(({ endLine, ...sighting }) => {
    for (let { line } = sighting; line <= endLine; line++) {
      if (added.has(line)) return [{ ...sighting, line }];
    }
    return [];
  });
}

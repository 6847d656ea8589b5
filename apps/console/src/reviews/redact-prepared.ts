import { buildChangedFile } from '@precedent/change';
import { PrecedentError, PreparedPatch, type ChangedFile } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';

/** The command line has redacted it already, but any program may send one. */
export async function redactPrepared(patch: PreparedPatch): Promise<PreparedPatch> {
  const bare = patch.files.map((file) => ({ ...file, hunks: [], lines: undefined }));
  const outline = await redactFields(PreparedPatch, { ...patch, files: bare });
  const files: ChangedFile[] = [];
  for (const [index, entry] of outline.files.entries()) {
    const { hunks = [], lines } = patch.files[index] ?? {};
    const texts = [lines ?? [], hunks.flatMap((hunk) => hunk.lines.map(({ text }) => text))].flat();
    // Redaction goes by line numbers, which such a line would shift.
    if (texts.some((text) => text.includes('\n')))
      throw new PrecedentError(
        'invalid-input',
        'A line of the prepared change holds a line break. Split it.',
      );
    const built = await buildChangedFile({ entry, hunks, newLines: lines });
    const missed = built.secrets.filter(({ line }) => !entry.secrets.some((known) => known.line === line));
    files.push({ ...built, blame: entry.blame, secrets: [...entry.secrets, ...missed] });
  }
  return { ...outline, files };
}

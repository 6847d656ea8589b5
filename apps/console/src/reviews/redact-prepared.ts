import { buildChangedFile } from '@precedent/change';
import {
  Overlay,
  PrecedentError,
  PreparedPatch,
  type ChangedFile,
  type SentFile,
} from '@precedent/contracts';
import { redact, redactFields } from '@precedent/redaction';

/** The command line has redacted it already, but any program may send one. */
export async function redactPrepared(patch: PreparedPatch): Promise<PreparedPatch> {
  const bare = patch.files.map((file) => ({ ...file, hunks: [], lines: undefined }));
  const outline = await redactFields(PreparedPatch, { ...patch, files: bare });
  const files: ChangedFile[] = [];
  for (const [index, entry] of outline.files.entries()) {
    const { hunks = [], lines } = patch.files[index] ?? {};
    refuseLineBreaks([lines ?? [], hunks.flatMap((hunk) => hunk.lines.map(({ text }) => text))].flat());
    const built = await buildChangedFile({ entry, hunks, newLines: lines });
    const missed = built.secrets.filter(({ line }) => !entry.secrets.some((known) => known.line === line));
    files.push({ ...built, blame: entry.blame, secrets: [...entry.secrets, ...missed] });
  }
  return { ...outline, files };
}

export async function redactOverlay(overlay: Overlay): Promise<Overlay> {
  const { unpushed, skipped } = overlay;
  const bare = (file: SentFile): SentFile => ('lines' in file ? { ...file, lines: [] } : file);
  const outline = await redactFields(Overlay, {
    ...overlay,
    unpushed: { ...unpushed, written: unpushed.written.map(bare) },
    skipped: skipped.map(bare),
  });
  return {
    ...outline,
    unpushed: { ...outline.unpushed, written: await withText(outline.unpushed.written, unpushed.written) },
    skipped: await withText(outline.skipped, skipped),
  };
}

/** Each file is redacted whole, since a line alone may not show that it is a secret. */
async function withText(bare: readonly SentFile[], sent: readonly SentFile[]): Promise<SentFile[]> {
  const files = [...bare];
  for (const [index, file] of sent.entries()) {
    const path = bare[index]?.path;
    if (path === undefined || !('lines' in file) || file.lines.length === 0) continue;
    refuseLineBreaks(file.lines);
    files[index] = { path, lines: (await redact(file.lines.join('\n'), { path })).text.split('\n') };
  }
  return files;
}

/** Redaction goes by line numbers, which such a line would shift. */
function refuseLineBreaks(lines: readonly string[]): void {
  if (lines.some((text) => text.includes('\n')))
    throw new PrecedentError('invalid-input', 'A line of the prepared change holds a line break. Split it.');
}

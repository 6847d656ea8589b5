import { formatBytes, hasCode, LIMITS, PrecedentError, type PreparedPatch } from '@precedent/contracts';
import { decodeText, parsePatch, splitLines, type Patch, type PatchFile } from '@precedent/diff';
import { prepareParsed } from '../patch/prepare-patch.js';
import { nameSnippet, type SnippetLabels } from './names.js';
import { looksLikeHunk, namesFiles, recounted } from './pasted-diff.js';

/**
 * Redacts pasted code and makes a patch of it. A diff or a bare hunk stays a change, and anything else is a new
 * file. Throws `too-large` or `invalid-input`, with a message for its author.
 */
export async function prepareSnippet(
  code: Uint8Array | string,
  labels: SnippetLabels = {},
): Promise<PreparedPatch> {
  if (Buffer.byteLength(code) > LIMITS.snippetBytes) throw snippetTooLarge();
  const text = typeof code === 'string' ? code : decodeText(code)?.text;
  if (text === undefined)
    throw new PrecedentError('invalid-input', 'The file is not text. Send source code or a diff.');
  if (text.trim() === '')
    throw new PrecedentError('invalid-input', 'The snippet is empty. Send source code or a diff.');

  const lines = splitLines(text);
  const { path, isDiff } = nameSnippet(labels);
  if (namesFiles(lines)) return prepareParsed(parsePasted(text, lines));
  const isHunk = isDiff || (!path.includes('.') && looksLikeHunk(lines)) || lines[0]?.startsWith('@@ -');
  const files = isHunk ? changedFiles(path, text, lines) : [newFile(path, lines)];
  return { ...(await prepareParsed({ title: '', description: '', files })), title: 'Snippet' };
}

/** For a caller that knows a file's size before it has the file. */
export function snippetTooLarge(): PrecedentError {
  return new PrecedentError(
    'too-large',
    `The snippet is over ${formatBytes(LIMITS.snippetBytes)}. Send a smaller part, or a link to a pull request.`,
  );
}

function parsePasted(text: string, lines: readonly string[]): Patch {
  try {
    return parsePatch(text);
  } catch (error) {
    if (!hasCode(error, 'invalid-input')) throw error;
    return parsePatch(recounted(lines).join('\n'));
  }
}

function changedFiles(path: string, text: string, lines: readonly string[]): PatchFile[] {
  // A file that is called a diff may have any words before its first header.
  if (/^--- .*\n\+\+\+ /m.test(text)) return parsePasted(text, lines).files;
  const hunks = recounted(['@@', ...lines]);
  if (hunks.length === 0) {
    throw new PrecedentError(
      'invalid-input',
      'This diff adds and removes nothing. Send the lines that changed.',
    );
  }
  return parsePatch(['--- a/_', '+++ b/_', ...hunks].join('\n')).files.map((file) => ({ ...file, path }));
}

function newFile(path: string, texts: readonly string[]): PatchFile {
  const lines = texts.map((text, index) => ({ kind: 'added' as const, text, newLine: index + 1 }));
  const hunk = { oldStart: 0, oldCount: 0, newStart: 1, newCount: lines.length, lines };
  return { path, change: 'added', binary: false, hunks: [hunk] };
}

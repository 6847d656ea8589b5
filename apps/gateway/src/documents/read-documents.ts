import { formatBytes, LIMITS, type TeamDocument } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { blameLines } from '../git/blame.js';
import { lastChanged } from '../git/history.js';
import type { ObjectStore } from '../git/object-store.js';
import { listTree } from '../git/tree.js';
import { baseConfig } from '../pinned/config.js';
import { readContents } from '../pinned/contents.js';
import { redactedLine } from '../pinned/messages.js';
import { documentMatcher } from './document-paths.js';

interface Documents {
  readonly documents: TeamDocument[];
  readonly unread: { path: string; reason: string }[];
}

export async function readDocuments(store: ObjectStore, commit: string): Promise<Documents> {
  const { git } = store;
  const isDocument = documentMatcher(await baseConfig(git, commit));
  const entries = [...(await listTree(git, commit))].filter(([path]) => isDocument(path));
  const contentOf = await readContents(
    git,
    entries.map(([, entry]) => entry),
  );

  const result: Documents = { documents: [], unread: [] };
  let room = LIMITS.replyBytes / 2;
  for (const [rawPath, entry] of entries) {
    const path = await redactedLine(rawPath);
    const { text, problem } = contentOf(entry);
    // CLAUDE.md is often a link to AGENTS.md, and nothing is missed by leaving it.
    if (problem?.status === 'skipped') continue;
    const whole = text?.lines.join('\n') ?? '';
    const bytes = Buffer.byteLength(whole);
    const reason =
      problem?.reason ??
      (text?.garbledLine ? `line ${text.garbledLine} is not UTF-8; save it as UTF-8` : undefined) ??
      (bytes > LIMITS.memoryBytes ? `over ${formatBytes(LIMITS.memoryBytes)}` : undefined) ??
      (bytes > room ? `past the first ${formatBytes(LIMITS.replyBytes / 2)} of documents` : undefined);
    if (reason) {
      result.unread.push({ path, reason });
      continue;
    }
    room -= bytes;
    const lines = [{ startLine: 1, endLine: text?.lines.length ?? 1 }];
    const blame = await blameLines(store, commit, rawPath, lines).catch(() => []);
    result.documents.push({
      lineDates: blame.map(({ startLine, endLine, date }) => ({ startLine, endLine, date })),
      path,
      text: (await redact(whole, { path: rawPath })).text,
      changedAt: await lastChanged(git, commit, rawPath),
    });
  }
  return result;
}

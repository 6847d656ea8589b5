import type { CommitSecret, Hunk } from '@precedent/contracts';
import { linesOn, type PatchCommit } from '@precedent/diff';
import { redact, redactTogether } from '@precedent/redaction';
import { buildChangedFile } from '../changed-file.js';

/** The secrets that each commit of a series adds, whether or not a later one takes them out. */
export async function secretsOfSeries(commits: readonly PatchCommit[]): Promise<CommitSecret[]> {
  const found: CommitSecret[] = [];
  for (const [index, { id, files }] of commits.entries()) {
    const commit = id?.slice(0, 7) ?? `${index + 1} of ${commits.length}`;
    for (const { path, change, hunks } of files) {
      const { secrets } = await buildChangedFile({
        entry: { path, change, additions: 0, deletions: 0 },
        hunks,
      });
      const known = secrets.length > 0 ? await fingerprintsBefore(path, hunks) : undefined;
      for (const secret of secrets.filter(({ fingerprint }) => !known?.has(fingerprint)))
        found.push({ ...secret, commit, path: (await redact(path)).text });
    }
  }
  return found;
}

/** A commit that only edits the line of a secret did not add it. */
async function fingerprintsBefore(path: string, hunks: readonly Hunk[]): Promise<Set<string>> {
  const texts = hunks.map((hunk) =>
    linesOn(hunk, 'old')
      .map(({ text }) => text)
      .join('\n'),
  );
  const results = await redactTogether(texts, { path });
  return new Set(results.flatMap(({ secrets }) => secrets.map(({ fingerprint }) => fingerprint)));
}

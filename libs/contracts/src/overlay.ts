import { z } from 'zod';
import { Blame, Exclusion, PreparedPatch, type ChangeRef } from './change.js';
import { RepositoryRef } from './pull.js';
import { Scope } from './scope.js';

export const FullCommitId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

export const ANCESTRY_LIMITS = { addresses: 8, commits: 200, pushed: 4 } as const;

/** Where a local change may have come from, for a server to find the nearest commit that a host has. */
export const Ancestry = z.object({
  /** Its remotes, each as `host/owner/name`. */
  addresses: z.array(Scope).max(ANCESTRY_LIMITS.addresses),
  /** Its base and that commit's ancestors, nearest first. */
  commits: z.array(FullCommitId).max(ANCESTRY_LIMITS.commits),
  /** Those of them that may be on a branch other than the default, and are worth a fetch of their own. */
  pushed: z.array(FullCommitId).max(ANCESTRY_LIMITS.pushed),
});
export type Ancestry = z.infer<typeof Ancestry>;

/** One version of a file: its redacted text, or why that was not sent. */
export const SentFile = z.union([
  z.object({ path: z.string(), lines: z.array(z.string()) }),
  z.object({ path: z.string(), unread: Exclusion }),
]);
export type SentFile = z.infer<typeof SentFile>;

/** Where the lines of a file at head came from. */
export const FileOrigin = z.object({
  path: z.string(),
  /** Its path in the host's commit. */
  oldPath: z.string().optional(),
  /** The lines that it shares with that commit, where they start at `oldLine`. */
  kept: z.array(z.object({ startLine: z.int().min(1), endLine: z.int().min(1), oldLine: z.int().min(1) })),
  /** The lines that were written since. */
  blame: z.array(Blame),
});
export type FileOrigin = z.infer<typeof FileOrigin>;

/** What turns a commit of a hosted repository into a local change's base and head, along with the change's own files. */
export const Overlay = z.object({
  repository: RepositoryRef,
  /** The base, or its nearest ancestor that the host has. */
  commit: FullCommitId,
  /** How the base differs from that commit. */
  unpushed: z.object({ written: z.array(SentFile), deleted: z.array(z.string()) }),
  /** The changed files that get no review and yet may be read, such as generated code. */
  skipped: z.array(SentFile),
  origins: z.array(FileOrigin),
  /** The blob id of the base's `.precedent/memory.jsonl`. */
  memoryVersion: z.string().optional(),
});
export type Overlay = z.infer<typeof Overlay>;

/** Only the console makes one, once it has seen that the caller may read the overlay's repository. */
export const OverlaidPatch = PreparedPatch.extend({ overlay: Overlay.optional() });
export type OverlaidPatch = z.infer<typeof OverlaidPatch>;

/** Whether a review can see more than the change itself. */
export function hasRepository(change: ChangeRef): boolean {
  return change.kind !== 'patch' || change.base !== undefined;
}

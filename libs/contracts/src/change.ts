import { z } from 'zod';
import { PullRef, RepositoryRef } from './pull.js';
import { RepoConfig } from './repo-config.js';
import { Tracking } from './review.js';
import { RuleFiles } from './rule-files.js';
import { Scope } from './scope.js';

/** Lines count from 1 and end at LF, as git counts them. `text` has no LF, final CR or leading BOM. */
export const DiffLine = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('context'), text: z.string(), oldLine: z.int(), newLine: z.int() }),
  z.object({ kind: z.literal('added'), text: z.string(), newLine: z.int() }),
  z.object({ kind: z.literal('removed'), text: z.string(), oldLine: z.int() }),
]);
export type DiffLine = z.infer<typeof DiffLine>;

/** The numbers are those of the `@@` header: an empty side starts at the line before it. */
export const Hunk = z.object({
  oldStart: z.int(),
  oldCount: z.int(),
  newStart: z.int(),
  newCount: z.int(),
  lines: z.array(DiffLine),
});
export type Hunk = z.infer<typeof Hunk>;

/** Where a secret stood before it was redacted. */
export const SecretSighting = z.object({
  line: z.int(),
  /** Such as "GitHub token". */
  kind: z.string(),
  /** Sixteen bits of a hash: enough to notice that a secret was swapped, too few to recover it. */
  fingerprint: z.string(),
  /** The commit that holds it, where that matters: its short id, or its place in a series, such as "2 of 3". */
  commit: z.string().optional(),
});
export type SecretSighting = z.infer<typeof SecretSighting>;

/** A secret that one commit of a change adds to a file. `path` and `line` are as that commit has them. */
export const CommitSecret = SecretSighting.extend({ commit: z.string(), path: z.string() });
export type CommitSecret = z.infer<typeof CommitSecret>;

export const Blame = z.object({
  startLine: z.int(),
  endLine: z.int(),
  commit: z.string(),
  author: z.string(),
  date: z.string(),
  summary: z.string(),
});
export type Blame = z.infer<typeof Blame>;

/** A file of a change, before its text is read. */
export const FileEntry = z.object({
  /** At head; for a deleted file, where it was. */
  path: z.string(),
  oldPath: z.string().optional(),
  change: z.enum(['added', 'modified', 'deleted', 'renamed', 'copied']),
  additions: z.int(),
  deletions: z.int(),
});
export type FileEntry = z.infer<typeof FileEntry>;

/** `skipped` needs no review, as a lock file does not. `failed` needed one and could not be read. */
export const Exclusion = z.object({ status: z.enum(['skipped', 'failed']), reason: z.string() });
export type Exclusion = z.infer<typeof Exclusion>;

/** A file of a change. All of its text is already redacted. */
export const ChangedFile = FileEntry.extend({
  /** Set when the file is not to be reviewed. It then has no hunks or lines, but may have secrets. */
  excluded: Exclusion.optional(),
  hunks: z.array(Hunk),
  /** The whole file at head. Absent when it was deleted, or when a patch shows only part of it. */
  lines: z.array(z.string()).optional(),
  /** For a new file in a patch, the patch's other files that held most of its lines. */
  textFrom: z.array(z.string()).optional(),
  /** Secrets on added lines. */
  secrets: z.array(SecretSighting),
  /** Who last touched, before this change, the lines that it removes or replaces. Old line numbers. */
  blame: z.array(Blame),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

export const TreeFile = z.object({
  path: z.string(),
  blob: z.string(),
  size: z.int(),
  /** Set when `.precedent.yml` ignores it. Its text is then not to be had. */
  ignored: z.boolean().optional(),
});
export type TreeFile = z.infer<typeof TreeFile>;

const ObjectId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

export const PullChangeRef = z.object({
  kind: z.literal('pull'),
  pull: PullRef,
  base: ObjectId.optional(),
  head: ObjectId,
});
export type PullChangeRef = z.infer<typeof PullChangeRef>;

/** A change pinned so that it cannot move under a review. */
export const ChangeRef = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('git'),
    repo: z.string(),
    /** The merge base; absent when the change starts the history. */
    base: ObjectId.optional(),
    head: ObjectId,
    /** Names the gateway's private copy of uncommitted work. */
    snapshot: z.string().optional(),
  }),
  z.object({
    kind: z.literal('patch'),
    patchId: z.string(),
    /** Set when a hosted repository lies behind it. It stands for the base's files, and is no commit. */
    base: z.string().optional(),
  }),
  PullChangeRef,
  /** Commits of a hosted repository, outside any pull request. */
  z.object({
    kind: z.literal('hosted'),
    repository: RepositoryRef,
    base: ObjectId.optional(),
    head: ObjectId,
  }),
]);
export type ChangeRef = z.infer<typeof ChangeRef>;

/** A folder at a commit, HEAD by default, or a hosted repository at a commit of its default branch, by default the tip. */
export const RepositorySource = z.union([
  z.object({ dir: z.string(), ref: z.string().optional() }),
  RepositoryRef.extend({ commit: ObjectId.optional() }),
]);
export type RepositorySource = z.infer<typeof RepositorySource>;

/** Something that a person has said on a pull request. */
export const Remark = z.object({
  text: z.string(),
  url: z.string(),
  path: z.string().optional(),
  line: z.int().optional(),
});
export type Remark = z.infer<typeof Remark>;

/** A pull request as its host shows it at this moment. */
export const PullContext = z.object({
  number: z.int(),
  url: z.string(),
  /** Whether it has had a push since the change was pinned. */
  hasMovedOn: z.boolean(),
  /** Whether its summary is of another commit than this change's head. */
  hasNewPush: z.boolean(),
  tracking: Tracking,
  remarks: z.array(Remark),
});
export type PullContext = z.infer<typeof PullContext>;

/** Which `.precedent/memory.jsonl` a base commit has, if any, and when that commit was made. */
export const CommittedMemory = z.object({ version: z.string().optional(), asOf: z.number() });
export type CommittedMemory = z.infer<typeof CommittedMemory>;

/** What a change says about itself, already redacted. */
export const ChangeOutline = z.object({
  title: z.string(),
  /** Commit messages, or the text around a patch. */
  description: z.string(),
  author: z.string().optional(),
  /** From the base commit, so that a change cannot set the terms of its own review. */
  config: RepoConfig,
  files: z.array(FileEntry),
  /** Secrets in the title or description. */
  messageSecrets: z.array(SecretSighting),
  /** Secrets in versions of files that a later commit of the change replaces. A merge publishes those too. */
  commitSecrets: z.array(CommitSecret).optional(),
  /** What could not be scanned for secrets, and what to do about it. Each makes the review partial. */
  unscanned: z.array(z.string()).optional(),
  notices: z.array(z.string()),
  /** Absent for a change with no base commit. */
  committedMemory: CommittedMemory.optional(),
  pull: PullContext.optional(),
});
export type ChangeOutline = z.infer<typeof ChangeOutline>;

/** A patch that is parsed and redacted, and so fit to be sent and stored. No repository's config is applied. */
export const PreparedPatch = ChangeOutline.pick({
  title: true,
  description: true,
  author: true,
  messageSecrets: true,
  commitSecrets: true,
  unscanned: true,
}).extend({
  files: z.array(ChangedFile),
  /** Set when it was read from a repository on another machine: its files are whole, and these are its base's config and rules. */
  checkout: ChangeOutline.pick({ config: true, notices: true })
    .extend({ ruleFiles: RuleFiles.optional() })
    .optional(),
});
export type PreparedPatch = z.infer<typeof PreparedPatch>;

export const Repository = z.object({
  root: z.string(),
  scope: Scope,
  /** The scope that it would have with no remote. */
  localScope: Scope,
  /** Tells this clone from others, whatever its remotes are. Its worktrees share it. */
  checkout: z.string(),
  /** Who git says is at the keyboard. */
  user: z.string().optional(),
});
export type Repository = z.infer<typeof Repository>;

/** A file in which a team writes down how it works, such as an ADR. Already redacted. */
export const TeamDocument = z.object({
  path: z.string(),
  text: z.string(),
  /** When a commit last changed it. */
  changedAt: z.iso.datetime(),
  /** The same for its lines, as far as git can tell. */
  lineDates: z.array(Blame.pick({ startLine: true, endLine: true, date: true })),
});
export type TeamDocument = z.infer<typeof TeamDocument>;

/** Whether to say where removed lines came from. `recent` leaves out old lines, which take the longest to trace. */
export const BlameWanted = z.union([z.boolean(), z.literal('recent')]);
export type BlameWanted = z.infer<typeof BlameWanted>;

import { z } from 'zod';
import {
  Blame,
  BlameWanted,
  ChangedFile,
  ChangeOutline,
  ChangeRef,
  Repository,
  RepositorySource,
} from '../change.js';
import { Diagnosis } from '../health.js';
import { ImportRow } from '../memory/import-row.js';
import { RepoConfig } from '../repo-config.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

const Nothing = z.object({});
/** The local repository that the scope was last reviewed in. Workflow gives it for a scope that is on no host. */
const folder = z.string().optional();

/** Fails with `invalid-input` when the folder is not in a repository. */
export const LocateRepository = request(
  'gateway.repository.locate.v1',
  z.object({ dir: z.string() }),
  Repository,
);

/** The `ignore` patterns at a folder's HEAD, or else in the scope's own repository. */
export const ReadIgnoreList = request(
  'gateway.ignore-list.read.v1',
  z.object({ scope: Scope, dir: z.string().optional(), folder }),
  z.object({ ignore: z.array(z.string()) }),
);

/** Pins a branch against its merge base or, with no refs, the work in progress. */
export const OpenGitChange = request(
  'gateway.change.open-git.v1',
  z.object({ dir: z.string(), base: z.string().optional(), head: z.string().optional() }),
  ChangeRef,
);

/** Pins a repository as an empty change, whose base and head are both its tip. It needs no closing. */
export const PinRepository = request(
  'gateway.repository.pin.v1',
  z.object({ from: RepositorySource }),
  ChangeRef,
);

/** Stores one slice of a patch that its entry point has parsed and redacted, or of a large review to post. */
export const StorePatchPart = request(
  'gateway.patch.store.v1',
  z.object({ patchId: z.string(), index: z.int(), text: z.string() }),
  Nothing,
);

/** Joins the stored slices. The config is the patch's own, else that of `repo`'s HEAD, else that of the scope's repository. */
export const OpenPatchChange = request(
  'gateway.change.open-patch.v1',
  z.object({
    patchId: z.string(),
    parts: z.int(),
    repo: z.string().optional(),
    scope: Scope.optional(),
    folder,
  }),
  ChangeRef,
);

/** The same for a patch with a scope, whose folder workflow looks up. */
export const OpenScopedPatch = request(
  'workflow.change.open-patch.v1',
  OpenPatchChange.input.omit({ folder: true }).extend({ scope: Scope }),
  ChangeRef,
);

/** Drops what the gateway keeps for a change: a snapshot, or a stored patch. */
export const CloseChange = request('gateway.change.close.v1', z.object({ change: ChangeRef }), Nothing);

export const DescribeChange = request(
  'gateway.change.describe.v1',
  z.object({ change: ChangeRef }),
  ChangeOutline,
);

/** The config that a change is reviewed under. A mistake in it is `invalid-input`. */
export const ReadChangeConfig = request(
  'gateway.change.config.v1',
  z.object({ change: ChangeRef }),
  RepoConfig,
);

/** Answers for as many of `paths`, from the first, as fit one reply, and always for at least one. */
export const ReadChangedFiles = request(
  'gateway.change.files.v1',
  z.object({ change: ChangeRef, paths: z.array(z.string()).min(1), blame: BlameWanted }),
  z.object({ files: z.array(ChangedFile) }),
);

/** Any text file at head, whole and redacted. */
export const ReadFile = request(
  'gateway.file.read.v1',
  z.object({ change: ChangeRef, path: z.string() }),
  z.object({ lines: z.array(z.string()) }),
);

export const BlameFile = request(
  'gateway.file.blame.v1',
  z.object({ change: ChangeRef, path: z.string(), startLine: z.int().min(1), endLine: z.int().min(1) }),
  z.object({ blame: z.array(Blame) }),
);

/** Finds literal text at head, in redacted files, so that a search cannot confirm a guess at a secret. */
export const SearchCode = request(
  'gateway.code.search.v1',
  z.object({
    change: ChangeRef,
    text: z.string().min(1),
    /** A folder, file or glob to search in. */
    within: z.string().optional(),
    limit: z.int().min(1).max(500),
  }),
  z.object({
    matches: z.array(z.object({ path: z.string(), line: z.int(), text: z.string() })),
    truncated: z.boolean(),
    /** Sentences that say what was not searched, and so may hold more matches. */
    unseen: z.array(z.string()).optional(),
  }),
);

/** The rows of the base commit's `.precedent/memory.jsonl`. A bad one is `invalid-input`, and names its line. */
export const ReadCommittedMemory = request(
  'gateway.committed-memory.read.v1',
  z.object({ change: ChangeRef }),
  z.object({ rows: z.array(ImportRow) }),
);

/** Has memory retain a repository's documents: those with well-known names, and those that its config lists. */
export const LearnDocuments = request(
  'workflow.documents.learn.v1',
  z.object({
    scope: Scope,
    from: RepositorySource,
    by: z.string().optional(),
  }),
  z.object({
    documents: z.array(z.string()),
    unread: z.array(z.object({ path: z.string(), reason: z.string() })),
    /** Of their sections. */
    added: z.int(),
    unchanged: z.int(),
    retired: z.int(),
    notices: z.array(z.string()),
  }),
);

export const DiagnoseGateway = request('gateway.diagnose.v1', Nothing, z.array(Diagnosis));

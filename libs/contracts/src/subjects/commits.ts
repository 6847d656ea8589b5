import { z } from 'zod';
import { ChangedFile, ChangeRef } from '../change.js';
import { CommitId, PastCommit } from '../commit.js';
import { RepositoryRef } from '../pull.js';
import { Scope } from '../scope.js';
import { event, request } from '../subject.js';

// The gateway's view of the commits behind a change. A change with no base has none.

/** The base and its ancestors, newest first, less merges and the commits at which a shallow clone is cut. */
export const ListCommits = request(
  'gateway.commits.list.v1',
  z.object({ change: ChangeRef, limit: z.int().positive() }),
  z.object({ commits: z.array(z.string()), shallow: z.boolean() }),
);

/** In the order asked. The scope gives each its address on the web. */
export const DescribeCommits = request(
  'gateway.commits.describe.v1',
  z.object({ scope: Scope, change: ChangeRef, commits: z.array(CommitId).max(2000) }),
  z.object({ commits: z.array(PastCommit) }),
);

/** What each commit did to these of its files. Blame is of the lines that it replaced, or added beside. */
export const ReadCommits = request(
  'gateway.commits.read.v1',
  z.object({
    change: ChangeRef,
    commits: z.array(z.object({ id: CommitId, paths: z.array(z.string()) })),
    blame: z.boolean().default(false),
  }),
  z.object({
    commits: z.array(
      z.object({
        id: z.string(),
        files: z.array(ChangedFile),
        /** Whether the clone lacks some of them. */
        incomplete: z.boolean(),
      }),
    ),
  }),
);

/** The commit that a message means: by one of these ids, else the latest whose subject matches a clue. */
export const FindCommit = request(
  'gateway.commits.find.v1',
  z.object({
    change: ChangeRef,
    before: CommitId,
    ids: z.array(CommitId),
    pr: z.int().optional(),
    subject: z.string().optional(),
  }),
  z.object({ commit: z.string().optional() }),
);

/** Those of these commits that are the base, or ancestors of it. */
export const FilterAncestors = request(
  'gateway.commits.ancestors.v1',
  z.object({ change: ChangeRef, commits: z.array(CommitId) }),
  z.object({ commits: z.array(z.string()) }),
);

/** Learns a hosted repository's history in the background, one step to an event. The first step pins `change`. */
export const MiningRequested = event(
  'repository.mining.requested.v1',
  z.object({
    repository: RepositoryRef,
    runId: z.string(),
    change: ChangeRef.optional(),
    step: z.int().default(0),
  }),
);

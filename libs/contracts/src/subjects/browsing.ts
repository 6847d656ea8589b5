// What a person looks through in the console. Where `within` is given, nothing outside it is listed or counted.
import { z } from 'zod';
import {
  Branch,
  FileReview,
  GivenVerdict,
  ListedReview,
  OpenPull,
  RemarkFigures,
  ReviewDiff,
  ReviewFigures,
  VerdictFigures,
} from '../browsing.js';
import { ChangeRef } from '../change.js';
import { OverlaidPatch } from '../overlay.js';
import { Memory, Notices, RecalledMemory } from '../memory/memory.js';
import { MemoryKind, MemoryStatus } from '../memory/record.js';
import { RepositoryRef } from '../pull.js';
import { Review } from '../review.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** Each is a scope or, ending in a slash, every scope under it. Absent, it is everywhere. */
const within = z.array(z.string()).optional();
const ReviewId = z.object({ reviewId: z.string() });

/** Newest first. A page may hold fewer than `limit`; pass `next` as `cursor` until there is none. */
export const BrowseReviews = request(
  'reasoning.reviews.browse.v1',
  z.object({
    within,
    scope: Scope.optional(),
    status: Review.shape.status.optional(),
    /** Words that are all in its title, its id, its findings' titles or its files' paths. */
    text: z.string().max(200).optional(),
    /** A file that it changed, or a folder above one. */
    path: z.string().max(1000).optional(),
    withFindings: z.boolean().optional(),
    from: z.iso.datetime().optional(),
    to: z.iso.datetime().optional(),
    limit: z.int().min(1).max(200).default(50),
    cursor: z.string().max(500).optional(),
  }),
  z.object({ reviews: z.array(ListedReview), next: z.string().optional() }),
);

export const ListReviewedScopes = request(
  'reasoning.scopes.list.v1',
  z.object({ within }),
  z.object({ scopes: z.array(z.object({ scope: Scope, lastReviewedAt: z.iso.datetime() })) }),
);

/** For each scope, the local repository that it was last reviewed in. It is for workflow, and no browser. */
export const ListReviewedFolders = request(
  'reasoning.folders.list.v1',
  z.object({ within }),
  z.object({ folders: z.array(z.object({ scope: Scope, dir: z.string() })) }),
);

/** Redacted. There is none for a review that failed before it read its change. */
export const GetReviewDiff = request('reasoning.review.diff.v1', ReviewId, ReviewDiff);

/**
 * What to review, to run a review again: its commits where they last, and otherwise, as for a patch or work in
 * progress, a patch to hand to the gateway. Fails with `too-large` where too little of that was kept.
 */
export const GetReviewSource = request(
  'reasoning.review.source.v1',
  ReviewId,
  z.object({
    scope: Scope,
    source: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('change'), change: ChangeRef }),
      z.object({ kind: z.literal('patch'), patch: OverlaidPatch }),
    ]),
  }),
);

/** The reviews that changed a file, newest first, less comparisons. */
export const ListFileReviews = request(
  'reasoning.file.reviews.v1',
  z.object({ scope: Scope, path: z.string(), limit: z.int().min(1).max(100).default(20) }),
  z.object({ reviews: z.array(FileReview) }),
);

/** UTC days, both included. */
const Days = z.object({ within, scope: Scope.optional(), from: z.iso.date(), to: z.iso.date() });

/** Oldest first, and only the days on which there was a review. */
export const CountReviews = request(
  'reasoning.reviews.count.v1',
  Days,
  z.object({ days: z.array(ReviewFigures) }),
);

/** The verdicts on findings that still stand, by the day that they were given. Only days that have one. */
export const CountVerdicts = request(
  'memory.verdicts.count.v1',
  Days,
  z.object({ days: z.array(VerdictFigures) }),
);

/** By the day that they were made. Only days that have one. */
export const CountRemarks = request(
  'workflow.remarks.count.v1',
  Days,
  z.object({ days: z.array(RemarkFigures) }),
);

/** Where a review's findings stand now. */
export const ListVerdicts = request(
  'memory.verdicts.list.v1',
  z.object({
    scope: Scope,
    within,
    findingIds: z.array(z.string()),
    rejectionIds: z.array(z.string()).default([]),
  }),
  z.object({
    /** A finding with none is open. `scope` is not the review's once the memory has moved. */
    verdicts: z.array(GivenVerdict.extend({ scope: Scope })),
    /** One for each that was asked about. Only an `active` one withholds; one that another repository shares has no `scope`. */
    rejections: z.array(
      z.object({
        memoryId: z.string(),
        status: z.enum([...MemoryStatus.options, 'forgotten']),
        scope: Scope.optional(),
      }),
    ),
  }),
);

/** The scope's active memories that name this file, or a folder or glob that holds it. Newest first. */
export const ListFileMemories = request(
  'memory.file.memories.v1',
  z.object({ scope: Scope, path: z.string(), limit: z.int().min(1).max(100).default(30) }),
  z.object({
    memories: z.array(Memory),
    /** The reverts and fixes that were mined from its history. */
    reverts: z.array(Memory),
    fixes: z.array(Memory),
  }),
);

/** Those that hold every word, in any status, and then the active ones that are close in meaning. */
export const SearchMemories = request(
  'memory.search.v1',
  z.object({
    scope: Scope,
    text: z.string().regex(/\S/, 'must not be empty').max(1000),
    kind: MemoryKind.optional(),
    status: MemoryStatus.optional(),
    limit: z.int().min(1).max(100).default(30),
  }),
  z.object({ memories: z.array(RecalledMemory), notices: Notices }),
);

export const ListMemoryScopes = request(
  'memory.scopes.list.v1',
  z.object({ within }),
  z.object({ scopes: z.array(Scope) }),
);

/** The repositories that this installation has reviewed or watches. */
export const ListRepositories = request(
  'workflow.repositories.list.v1',
  z.object({ within }),
  z.object({
    repositories: z.array(z.object({ scope: Scope, kind: z.enum(['hosted', 'local']) })),
  }),
);

/** Redacted, the latest updated first. It holds one page of the host's. */
export const ListOpenPulls = request(
  'gateway.pulls.list-open.v1',
  z.object({ repository: RepositoryRef }),
  z.object({ pulls: z.array(OpenPull), hasMore: z.boolean() }),
);

/** The unmerged branches of a scope's local repository, the latest first. Without one it is `not-found`. */
export const ListBranches = request(
  'workflow.branches.list.v1',
  z.object({ scope: Scope }),
  z.object({ base: z.string(), branches: z.array(Branch) }),
);

/** Pins one of those against its merge base. */
export const OpenBranchChange = request(
  'workflow.change.open-branch.v1',
  z.object({ scope: Scope, branch: z.string() }),
  ChangeRef,
);

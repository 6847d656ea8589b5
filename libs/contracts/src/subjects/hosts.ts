import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { Published } from '../discussion.js';
import { PullRef, RepositoryRef } from '../pull.js';
import { Scope } from '../scope.js';
import { event, request } from '../subject.js';

/** Takes a repository's URL or its scope. Fails with `invalid-input` unless it is on a configured host. */
export const LocateHostedRepository = request(
  'gateway.repository.locate-hosted.v1',
  z.object({ address: z.string() }),
  z.object({ repository: RepositoryRef, scope: Scope }),
);

/** Contacts no host. Fails with `invalid-input` unless the URL is of a pull request on a configured one. */
export const LocatePull = request(
  'gateway.pull.locate.v1',
  z.object({ url: z.string() }),
  z.object({ pull: PullRef, scope: Scope }),
);

/** Pins a pull request as it stands. Fails with `invalid-input` unless it is on a configured host. */
export const OpenPullChange = request(
  'workflow.change.open-pull.v1',
  z.object({ url: z.string() }),
  z.object({ change: ChangeRef, scope: Scope }),
);

/** Posts whatever of a pull request's review is not on the host yet. It is safe to repeat. */
export const PublishReview = request(
  'workflow.review.publish.v1',
  z.object({ reviewId: z.string(), withoutModel: z.boolean().default(false) }),
  z.union([Published, z.object({ skipped: z.string() })]),
);

export const ReviewPublished = event(
  'review.published.v1',
  Published.extend({ reviewId: z.string(), scope: Scope }),
);

/** Retains the threads of a few more past pull requests. Repeat it until it is `done`, or must wait. */
export const BackfillThreads = request(
  'workflow.threads.backfill.v1',
  z.object({ repository: RepositoryRef, scope: Scope }),
  z.object({
    /** Since the backfill began, over all its steps. */
    pulls: z.int(),
    threads: z.int(),
    done: z.boolean(),
    /** Set when the host's quota allows no more before then. */
    pausedUntil: z.iso.datetime().optional(),
  }),
);

/** Learns a repository's documents and past threads in the background. */
export const LearningRequested = event(
  'repository.learning.requested.v1',
  z.object({
    repository: RepositoryRef,
    runId: z.string(),
    step: z.int().default(0),
    /** The pull request on which to say what was learned and spent. */
    reportIn: z.int().optional(),
  }),
);

/** A run of learning has read all of its sources. What is left is to distil them, and to report. */
export const SourcesRead = event(
  'repository.sources.read.v1',
  z.object({ repository: RepositoryRef, runId: z.string() }),
);

/** A change has merged, so the repository's documents and history are read again. */
export const UpkeepRequested = event(
  'repository.upkeep.requested.v1',
  z.object({ repository: RepositoryRef, runId: z.string() }),
);

/** A server has kept material that nobody asked it to, and distils it within the day's budget. */
export const MaterialKept = event(
  'memory.material.kept.v1',
  z.object({
    scope: Scope,
    /** The ids of the threads among it that the bot missed. */
    missed: z.array(z.string()).default([]),
  }),
);

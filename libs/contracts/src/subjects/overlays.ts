import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { Ancestry, FullCommitId, Overlay } from '../overlay.js';
import { RepositoryRef } from '../pull.js';
import { request } from '../subject.js';

// The steps by which a server comes to see the repository behind a change on another machine.

/** Asked on the change's own machine. */
export const TraceAncestry = request('gateway.ancestry.trace.v1', z.object({ change: ChangeRef }), Ancestry);

/** Asked on the server: the first of these commits that the repository's host has. */
export const FindHostedCommit = request(
  'gateway.ancestry.find.v1',
  Ancestry.omit({ addresses: true }).extend({ repository: RepositoryRef }),
  z.object({ commit: FullCommitId.optional() }),
);

/** Asked on the change's own machine. `skipped` are the changed files that the change itself gives no text for. */
export const BuildOverlay = request(
  'gateway.overlay.build.v1',
  Overlay.pick({ repository: true, commit: true }).extend({
    change: ChangeRef,
    skipped: z.array(z.string()),
  }),
  Overlay,
);

/** Asked on the server, so that the review can be run again once its patch is closed. */
export const ReadOverlay = request(
  'gateway.overlay.read.v1',
  z.object({ patchId: z.string() }),
  z.object({ overlay: Overlay.optional() }),
);

import { z } from 'zod';
import { ChangeRef, RepositorySource, TeamDocument } from '../change.js';
import { HostedPull } from '../discussion.js';
import { HostName, RepositoryRef } from '../pull.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';
import { ListBranches, OpenBranchChange } from './browsing.js';
import { LearnDocuments } from './gateway.js';

// What workflow asks of the gateway about repositories.

/** Contacts no host. Fails with `invalid-input` unless the repository's host is configured. */
export const GetRepositoryScope = request(
  'gateway.repository.scope.v1',
  z.object({ repository: RepositoryRef }),
  Scope,
);

/** The configured hosts, and the scopes of those of these scopes and repositories that are on one. */
export const FindHostedScopes = request(
  'gateway.scopes.find-hosted.v1',
  z.object({ scopes: z.array(Scope).default([]), repositories: z.array(RepositoryRef).default([]) }),
  z.object({ hosts: z.array(z.object({ name: HostName, url: z.string() })), scopes: z.array(Scope) }),
);

/** Those with well-known names and those that the config lists, redacted. */
export const ReadDocuments = request(
  'gateway.documents.read.v1',
  z.object({ from: RepositorySource }),
  z.object({
    documents: z.array(TeamDocument),
    unread: LearnDocuments.output.shape.unread,
    /** Absent for a folder. */
    hosted: z.object({ scope: Scope, visibility: HostedPull.shape.visibility }).optional(),
  }),
);

/** The local repository that the scope was last reviewed in, if there is one. */
const folder = z.string().optional();

export const ListFolderBranches = request(
  'gateway.branches.list.v1',
  ListBranches.input.extend({ folder }),
  ListBranches.output,
);

export const OpenFolderBranch = request(
  'gateway.change.open-branch.v1',
  OpenBranchChange.input.extend({ folder }),
  ChangeRef,
);

import { Branch, LocateHostedRepository, OpenPull, Scope } from '@precedent/contracts';
import { z } from 'zod';
import { forward, route } from '../route.js';

export const PULL_ROUTES = {
  'GET /pulls': route({
    role: 'reviewer',
    summary: 'The open pull requests of a hosted repository, or the unmerged branches of a local one',
    /** A scope, or the address of a repository on a configured host. */
    input: z.object({ scope: z.string().min(1).max(2000) }),
    output: z.object({
      scope: Scope,
      pulls: z.array(OpenPull),
      branches: z.array(Branch),
      hasMore: z.boolean(),
    }),
  }),
  'GET /repository': forward(LocateHostedRepository, {
    role: 'viewer',
    summary: 'The repository and scope that an address names',
  }),
};

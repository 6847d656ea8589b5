import { pathMatcher } from '@precedent/config';
import {
  AssessImpact,
  hasRepository,
  inBatches,
  messageOf,
  type CallSite,
  type Impact,
} from '@precedent/contracts';
import type { GraphQuery } from './graph-query.js';

/** An index that takes longer goes on without this review, and is there for the next. */
const TIMEOUT_MS = 120_000;

export interface ChangeImpact {
  readonly impact: Impact;
  readonly callSites: readonly CallSite[];
}

export const NO_IMPACT: ChangeImpact = { impact: { nodes: [], edges: [] }, callSites: [] };

export async function impactOf(query: GraphQuery): Promise<ChangeImpact> {
  const { bus, request, change, notes, isForModel } = query;
  if (!hasRepository(request.change) || change.files.length === 0) return NO_IMPACT;
  try {
    const { impact, callSites, notices } = await bus.request(
      AssessImpact,
      {
        scope: request.scope,
        change: request.change,
        files: inBatches(change.files).length === 1 ? change.files : undefined,
        useMemory: request.useMemory,
        committed: await query.committed,
        withCallSites: isForModel,
      },
      { timeoutMs: TIMEOUT_MS },
    );
    for (const notice of notices) notes.notice(notice);
    const isIgnored = pathMatcher(change.config.ignore);
    return { impact, callSites: callSites.filter(({ path }) => !isIgnored(path)) };
  } catch (error) {
    notes.notice(`The change's impact is not known: ${messageOf(error)}`);
    return NO_IMPACT;
  }
}

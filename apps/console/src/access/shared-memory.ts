import { Check } from '@precedent/contracts';
import type { Replacer } from '../http/output.service.js';
import type { Caller } from './caller.js';

/**
 * Sharing gives other repositories a lesson, not the threads and code that it came from. This trims a memory of a
 * scope that the caller may not see, wherever in an answer it stands.
 */
export function withoutOthersEvidence(caller: Caller): Replacer | undefined {
  if (!caller.within) return undefined;
  return (_, value) =>
    isMemory(value) && !caller.roleIn(value.scope)
      ? { ...value, evidence: [], history: [], code: undefined, by: undefined, check: bare(value.check) }
      : value;
}

/** A check keeps the owner's code as a model would fix it, and its reason names the owner's files. */
function bare(given: unknown): Check | undefined {
  const { data: check } = Check.safeParse(given);
  return (
    check && { rule: check.rule, status: check.status, source: check.source, reason: '', objections: [] }
  );
}

function isMemory(value: unknown): value is { scope: string; check?: unknown } {
  return (
    typeof value === 'object' &&
    value !== null &&
    'evidence' in value &&
    'scope' in value &&
    typeof value.scope === 'string'
  );
}

import type { Caller } from '../access/caller.js';
import type { Replacer } from '../http/output.service.js';

/**
 * Sharing gives other repositories a lesson, not the threads and code that it came from. This trims a memory of a
 * scope that the caller may not see, wherever in an answer it stands.
 */
export function withoutOthersEvidence(caller: Caller): Replacer | undefined {
  if (!caller.within) return undefined;
  return (_, value) =>
    isMemory(value) && !caller.roleIn(value.scope)
      ? { ...value, evidence: [], history: [], code: undefined, by: undefined }
      : value;
}

function isMemory(value: unknown): value is { scope: string } {
  return (
    typeof value === 'object' &&
    value !== null &&
    'evidence' in value &&
    'scope' in value &&
    typeof value.scope === 'string'
  );
}

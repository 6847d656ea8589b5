import { VerdictFields, VerdictResult } from '../../memory/requests.js';
import { request } from '../../subject.js';
import { GetFinding } from '../reasoning.js';

/** Stores a verdict on the finding that was `raised`. Fails with `conflict` when it may not overrule. */
export const StoreVerdict = request(
  'memory.verdict.store.v1',
  VerdictFields.omit({ findingId: true, scope: true }).extend({ raised: GetFinding.output }),
  VerdictResult,
);

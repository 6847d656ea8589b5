import type { Tracking } from '@precedent/contracts';
import { joined, type TaskResults } from '../passes/run-tasks.js';
import type { Screened } from '../screening/screening.service.js';
import type { ReusedUnits } from './receipt.js';

/** Well under what a marker may inflate to. An entry that is left out is only reviewed again. */
const MAX_MARKER_CHARACTERS = 200_000;

/** What a pass found, in the cache and by asking the model. */
export interface PassResult extends TaskResults {
  readonly reused: ReusedUnits;
  /** The valid entries, for a pull request's marker. Undefined when the cache was bypassed. */
  readonly packEntries?: (screened: Screened, tracking: Tracking) => Promise<string[]>;
}

export function joinPasses(passes: readonly PassResult[]): PassResult {
  const packers = passes.flatMap(({ packEntries }) => packEntries ?? []);
  const packEntries: PassResult['packEntries'] = async (screened, tracking) => {
    const records = await Promise.all(packers.map((pack) => pack(screened, tracking)));
    let room = MAX_MARKER_CHARACTERS;
    return records.flat().filter((record) => (room -= record.length) >= 0);
  };
  return { ...joined(passes), reused: reusedByAll(passes), ...(packers.length > 0 && { packEntries }) };
}

/** A unit counts as reused only if no pass showed it to the model, and as a near match if any showed some of it. */
function reusedByAll(passes: readonly PassResult[]): ReusedUnits {
  return new Map(
    [...(passes[0]?.reused ?? [])].flatMap(([unit, kind]) => {
      const kinds = passes.map(({ reused }) => reused.get(unit));
      return kinds.includes(undefined) ? [] : [[unit, kinds.includes('near') ? 'near' : kind] as const];
    }),
  );
}

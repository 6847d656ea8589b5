import { PrecedentError, type InputOf, type StoreVerdict } from '@precedent/contracts';
import { describeVerdict, type VerdictRecord } from '../store/verdict-record.js';

type Wanted = Pick<InputOf<typeof StoreVerdict>, 'verdict' | 'reason' | 'reach' | 'by' | 'overrule'>;

/** Refuses a verdict that would replace one which its giver may not have seen. */
export function refuseConflict(inForce: VerdictRecord | undefined, wanted: Wanted): void {
  if (!inForce || wanted.overrule === 'always' || !wouldReplace(inForce, wanted)) return;
  const isColleaguesRejection = inForce.kind === 'rejection' && inForce.by !== wanted.by;
  if (wanted.overrule === 'never' || isColleaguesRejection) {
    throw new PrecedentError(
      'conflict',
      `This finding has a verdict already, which stands. ${describeVerdict(inForce)}`,
    );
  }
}

function wouldReplace(inForce: VerdictRecord, { verdict, reason, reach }: Wanted): boolean {
  if (inForce.kind === 'acceptance') return verdict === 'reject';
  const differs = <T>(given: T | undefined, stored: T | undefined): boolean =>
    given !== undefined && given !== stored;
  return verdict === 'accept' || differs(reason, inForce.reason) || differs(reach, inForce.reach);
}

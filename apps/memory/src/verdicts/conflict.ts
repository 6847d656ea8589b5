import { PrecedentError, type InputOf, type StoreVerdict } from '@precedent/contracts';
import { describeVerdict, type VerdictRecord } from './verdict-record.js';

type Wanted = Pick<InputOf<typeof StoreVerdict>, 'verdict' | 'reason' | 'reach' | 'by' | 'overrule'>;

/** Refuses a verdict that would replace one which its giver may not have seen. */
export function refuseConflict(standing: VerdictRecord | undefined, wanted: Wanted): void {
  if (!standing || wanted.overrule === 'always' || !wouldReplace(standing, wanted)) return;
  const isColleaguesRejection = standing.kind === 'rejection' && standing.by !== wanted.by;
  if (wanted.overrule === 'never' || isColleaguesRejection) {
    throw new PrecedentError(
      'conflict',
      `This finding has a verdict already, which stands. ${describeVerdict(standing)}`,
    );
  }
}

function wouldReplace(standing: VerdictRecord, { verdict, reason, reach }: Wanted): boolean {
  if (standing.kind === 'acceptance') return verdict === 'reject';
  const differs = <T>(given: T | undefined, stored: T | undefined): boolean =>
    given !== undefined && given !== stored;
  return verdict === 'accept' || differs(reason, standing.reason) || differs(reach, standing.reach);
}

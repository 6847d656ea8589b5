import { LearnHistory, PATIENTLY, PinRepository, type RepositorySource } from '@precedent/contracts';
import type { Context, Place } from '../context.js';

const COUNTS = ['commits', 'reverts', 'fixes', 'memories', 'unread'] as const;

export type Mined = Record<(typeof COUNTS)[number], number>;

/** Each step is stored as it ends, so a run that is interrupted loses little. */
export async function learnHistory(
  { terminal }: Context,
  { bus, scope, by }: Place,
  from: RepositorySource,
): Promise<Mined> {
  terminal.progress('Reading history');
  const change = await bus.request(PinRepository, { from }, PATIENTLY);
  const mined: Mined = { commits: 0, reverts: 0, fixes: 0, memories: 0, unread: 0 };
  const notices = new Set<string>();
  for (let left = 1; left > 0;) {
    const step = await bus.request(LearnHistory, { scope, change, by }, PATIENTLY);
    for (const count of COUNTS) mined[count] += step[count];
    for (const notice of step.notices) notices.add(notice);
    left = step.left;
    if (left > 0)
      terminal.progress(
        step.commits > 0 ? `Read ${mined.commits} commits` : `Kept ${mined.memories} as memories`,
      );
  }
  terminal.notices([...notices]);
  return mined;
}

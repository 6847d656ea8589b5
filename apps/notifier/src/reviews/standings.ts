import type { FindingStanding } from '@precedent/contracts';
import type { Job } from './job.js';

type Standings = Job['standings'];
export type Opinion = 'accept' | 'reject' | 'dispute';

/** The pull request learns of a rejection in Slack only with its next review, so until then that stands. */
export function afterPosting(known: Standings, onHost: readonly FindingStanding[]): Standings {
  const merged = new Map(known.map((standing) => [standing.id, standing]));
  for (const { id, state, url } of onHost) {
    const before = merged.get(id);
    merged.set(id, {
      ...before,
      id,
      url,
      state: before?.state === 'rejected' && state === 'open' ? 'rejected' : state,
    });
  }
  return [...merged.values()];
}

export function afterOpinion(known: Standings, id: string, opinion: Opinion): Standings {
  const before = known.find((standing) => standing.id === id) ?? { id, state: 'open' };
  if (before.state === 'fixed' || before.state === 'outdated') return known;
  const changes = {
    accept: { state: 'open', opinion: 'accepted' },
    reject: { state: 'rejected', opinion: undefined },
    // A teacher has the last word.
    dispute: { opinion: before.opinion ?? 'disputed' },
  } as const;
  return [...known.filter((standing) => standing.id !== id), { ...before, ...changes[opinion] }];
}

/** Whether one message's pull requests have earned a check mark: something was fixed, and nothing is open. */
export function isMended(jobs: readonly Pick<Job, 'url' | 'awaiting' | 'listed' | 'standings'>[]): boolean {
  const pulls = jobs.filter(({ url }) => url !== undefined);
  const states = pulls.flatMap(({ listed, standings }) =>
    listed.map((id) => standings.find((standing) => standing.id === id)?.state ?? 'open'),
  );
  return (
    states.includes('fixed') &&
    !states.includes('open') &&
    pulls.every(({ awaiting, standings }) => !awaiting && standings.every(({ state }) => state !== 'open'))
  );
}

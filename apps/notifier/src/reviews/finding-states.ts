import type { FindingStanding } from '@precedent/contracts';
import type { Job } from './job.js';

type FindingStates = Job['standings'];
export type Opinion = 'accept' | 'reject' | 'dispute';

/** Merges in the host's states. A rejection made in Slack is kept, since the host shows it only after the next review. */
export function afterPosting(known: FindingStates, onHost: readonly FindingStanding[]): FindingStates {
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

export function afterOpinion(known: FindingStates, id: string, opinion: Opinion): FindingStates {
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
export function isAllFixed(jobs: readonly Pick<Job, 'url' | 'awaiting' | 'listed' | 'standings'>[]): boolean {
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

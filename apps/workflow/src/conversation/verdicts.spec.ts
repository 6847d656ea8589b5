import { PrecedentError } from '@precedent/contracts';
import { Verdicts } from './verdicts.service.js';

/** A memory in which a colleague's rejection stands. */
const bus = {
  async request(_, { overrule }) {
    if (overrule !== 'always') throw new PrecedentError('conflict', 'Rejected by ana.');
  },
};

test.each([
  ['words overrule', false, 'recorded'],
  ['a thumb does not overrule', true, 'refused'],
])("%s the colleague's rejection that a comment shows", async (_, isVote, outcome) => {
  const findingComments = [{ finding: { id: 'f', state: 'rejected' } }];
  const visit = { scope: 'shop', discussion: { findingComments } };
  const verdict = { findingId: 'f', verdict: 'reject', reason: 'Mine.', by: 'bob' };
  expect((await new Verdicts(bus).record(visit, verdict, { isVote })).is).toBe(outcome);
});

import { noTimeout } from '../../test/findings.js';
import type { Rejection } from '../store/stored-memory.js';
import { nearbyRejections } from './screening.js';

const rejection: Rejection = {
  id: 'r-1',
  scope: 'team',
  kind: 'rejection',
  reviewId: 'review-1',
  createdAt: '2026-01-01T00:00:00.000Z',
  finding: { ...noTimeout, quote: `${noTimeout.quote}\n}` },
  codeHashes: [noTimeout.codeHash],
};

test.each([
  ['another line of the edited function', true, { quote: 'other();' }],
  ['the same line in a renamed function', true, { symbol: 'pay', quote: `    ${noTimeout.quote}` }],
  ['the same function in a moved file', true, { path: 'src/moved.ts', codeHash: noTimeout.codeHash }],
  ['another function that shares only a bracket', false, { symbol: 'refund', quote: 'other();\n}' }],
  ['other code in another file', false, { path: 'src/other.ts' }],
])('%s counts as the rejected code: %s', (_, near, fields) => {
  const finding = { ...noTimeout, id: 'f-new', codeHash: 'edited', ...fields };
  expect(nearbyRejections(finding, [rejection])).toEqual(near ? [rejection] : []);
});

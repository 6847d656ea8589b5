import { isFix, reasonOf, revertClaim } from './messages.js';

const ID = '8a5852d4c1d0c9bc46460d679e6f54a6d88575a1';

test.each([
  [
    `Revert "Cache rates"\n\nThis reverts commit ${ID}.`,
    { ids: [ID], subject: 'Cache rates', relands: false },
  ],
  ['Revert "Cache rates (#4)" (#5)\n\nReverts acme/shop#4', { ids: [], pr: 4, subject: 'Cache rates (#4)' }],
  ['Undo the cache (#5)\n\nReverts acme/shop#4', { pr: 4, relands: false }],
  [`Stop caching\n\nThis reverts commit ${ID}.`, { ids: [ID] }],
  [
    'revert: feat(tax): cache rates\n\nRefs: 676104e',
    { ids: ['676104e'], subject: 'feat(tax): cache rates' },
  ],
  ['fix(context): revert PR #4707 (#4757)', { pr: 4707 }],
  ['core: Revert 7f364c7; simplify loading', { ids: ['7f364c7'] }],
  ['Revert "Revert "Cache rates""', { relands: true }],
  ['Reapply "Cache rates"', { relands: true }],
  ['Revert "Reapply "Cache rates""', { relands: false }],
  ['Revert "Revert "Revert "Cache rates"""', { relands: false }],
])('%j is a revert', (message, claim) => {
  expect(revertClaim(message)).toMatchObject(claim);
});

test.each([
  'Add a button to revert an order',
  'revert-tool: accept a range',
  'Roll back the transaction on a timeout',
  'Reapply the discount after a refund',
  `Add rates (#9)\n\n* Try a cache\n\n* Revert "Try a cache"\n\nThis reverts commit ${ID}.`,
])('%j is no revert', (message) => {
  expect(revertClaim(message)).toBeUndefined();
});

test.each([
  [`Revert "Cache rates" (#5)\n\nThis reverts commit ${ID}.\n\nSigned-off-by: A <a@example.com>`, ''],
  [
    `Revert "Cache"\n\nThis reverts commit ${ID}, reversing\nchanges made to ${ID}.\n\nStale\nrates.`,
    'Stale rates.',
  ],
  ['Revert "Cache"\n\nReverts acme/shop#4\n\nStale rates.', 'Stale rates.'],
  ['Revert #4: it serves stale rates', 'Revert #4: it serves stale rates'],
])('the reason in %j is %j', (message, reason) => {
  expect(reasonOf(message)).toBe(reason);
});

test.each([
  ['fix(cart): count the last item', true],
  ['Fixed rounding (#12)', true],
  ['proxy: Prevent a nil panic', true],
  ['Fix XSS in comments', true],
  ['Fix typo in an error', false],
  ['Fix flaky test (#3)', false],
  ['docs: fix the example', false],
  ['Add a prefix option\n\nFixes #4', false],
  ['Revert "Fix rounding"', false],
])('%j as a fix: %s', (message, expected) => {
  expect(isFix(message)).toBe(expected);
});

import { Caller } from './caller.js';
import { withoutOthersEvidence } from './shared-memory.js';

test("a shared memory's check shows its rule, and none of its owner's code or files", () => {
  const rule = { rule: 'pattern: parseFloat($A)', status: 'active', source: 'model' } as const;
  const written = { words: 'w', from: ['t-1'], fixed: 'toCents(price)', isRepair: false };
  const check = { ...rule, reason: 'It matches src/margins.ts:4.', objections: ['f1'], written };
  const user = {
    name: 'v',
    csrfToken: undefined,
    grants: [{ role: 'viewer', scopes: ['a/ours'] }],
  } as const;
  const seen = (scope: string) =>
    JSON.parse(
      JSON.stringify({ scope, evidence: [], check }, withoutOthersEvidence(new Caller(user, 'viewer'))),
    );

  expect(seen('a/theirs').check).toEqual({ ...rule, reason: '', objections: [] });
  expect(seen('a/ours').check).toEqual(check);
});

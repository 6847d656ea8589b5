import { confinesOf } from './confines.js';

test.each([
  ['Fine in tests.', 'tests/a.py', 'pkg/b_test.go', 'inside'],
  ['Fine in tests.', 'tests/a.py', 'src/contest.py', 'outside'],
  ['Fine in tests.', 'src/lib.rs', 'src/main.rs', 'unsure'],
  ['Test code may sleep.', 'src/CartTest.java', 'src/Cart.java', 'outside'],
  ['Not for scripts/.', 'scripts/a.js', 'scripts/db/b.js', 'inside'],
  ['Not for scripts/.', 'scripts/a.js', 'src/b.js', 'outside'],
  ['Allowed in *.stories.tsx', 'ui/A.stories.tsx', 'ui/B.tsx', 'outside'],
  ['This file is a port of the C code.', 'src/a.ts', 'src/b.ts', 'outside'],
  ['This package is frozen.', 'pkg/a/x.go', 'pkg/a/y.go', 'inside'],
  ['src/http/client.ts retries for us.', 'src/a.ts', 'lib/b.ts', 'inside'],
  ['Our tests would catch it.', 'src/a.ts', 'lib/b.ts', 'inside'],
  ['Fine for us.', 'src/a.ts', 'lib/b.ts', 'inside'],
  ['No docstrings on private helpers.', 'src/a.py', 'src/b.py', 'unsure'],
  ['We skip these, except in billing/.', 'src/a.py', 'billing/b.py', 'unsure'],
  ['Fine in tests.', undefined, 'src/b.py', 'outside'],
  ['Fine in tests.', undefined, 'tests/b.py', 'inside'],
])('%j, said of %s, leaves %s %s', (reason, origin, path, within) => {
  const verdict = origin && { finding: { path: origin } };
  expect(confinesOf({ reason, text: 'Add it.', verdict })({ path, title: 'A finding' })).toBe(within);
});

import { riskiestFirst } from './risk.js';

test('sensitive code comes first, then code, configuration, tests and prose', () => {
  const order = [
    ['src/userAuth.ts', 2],
    ['.github/workflows/ci.yml', 2],
    ['src/cart.ts', 200],
    ['src/author.ts', 20],
    ['config/app.toml', 20],
    ['src/auth/login_test.go', 20],
    ['docs/security.md', 200],
  ];
  const files = order.map(([path, additions]) => ({ path, additions, deletions: 0 })).reverse();
  expect(riskiestFirst(files).map(({ path }) => path)).toEqual(order.map(([path]) => path));
});

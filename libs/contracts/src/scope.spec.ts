import { organisationOf } from './scope.js';

test.each([
  ['github.com/shop/api', 'github.com/shop/'],
  ['git.example.com:3000/shop/team/api', 'git.example.com:3000/shop/'],
  ['shop/api', 'shop/'],
  ['git.example.com/api', undefined],
  ['local/3f9c2a7be041', undefined],
  ['default', undefined],
])('%s belongs to %s', (scope, organisation) => {
  expect(organisationOf(scope)).toBe(organisation);
});

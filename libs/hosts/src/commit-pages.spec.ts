import { commitPages } from './commit-pages.js';
import { gitea } from './gitea/definition.js';

test.each([
  ['github.com/acme/shop', 'https://github.com/acme/shop/commit/'],
  ['bitbucket.org/acme/shop', 'https://bitbucket.org/acme/shop/commits/'],
  ['git.example.com/acme/shop', 'http://git.example.com:3000/acme/shop/commit/'],
  ['local/0123456789ab', undefined],
  ['our team', undefined],
])('the commits of %s are at %s', (scope, pages) => {
  expect(commitPages(scope, [{ definition: gitea, webUrl: 'http://git.example.com:3000' }])).toBe(pages);
});

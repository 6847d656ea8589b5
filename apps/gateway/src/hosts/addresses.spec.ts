import { pullAt, repositoryAt, scopeOn } from './addresses.js';

const sites = [
  { name: 'github', webUrl: 'https://github.com' },
  { name: 'bitbucket', webUrl: 'https://bitbucket.org' },
  { name: 'gitea', webUrl: 'https://example.com:3000/git' },
] as const;
const api = { owner: 'shop', name: 'api' };

test.each([
  ['https://github.com/shop/api/pull/7/files#diff-1', 'github'],
  ['https://www.github.com/shop/api/pull/7.diff', 'github'],
  ['https://bitbucket.org/shop/api/pull-requests/7/diff', 'bitbucket'],
  ['https://example.com:3000/git/shop/api/pulls/7', 'gitea'],
  ['https://example.com/git/shop/api/pulls/7', undefined],
  ['https://github.com.example.org/shop/api/pull/7', undefined],
  ['https://github.com@example.org/shop/api/pull/7', undefined],
  ['https://github.com/shop/api/issues/7', undefined],
  ['https://github.com/shop/a%2Fb/pull/7', undefined],
])('%s is a pull request on %s', (url, host) => {
  expect(pullAt(url, sites)).toEqual(host && { host, ...api, number: 7 });
});

test.each([
  ['git@github.com:Shop/API.git', 'github'],
  ['github.com/shop/api', 'github'],
  ['https://example.com:3000/git/shop/api/', 'gitea'],
  ['https://example.org/shop/api', undefined],
  ['local/3f9c2a7be041', undefined],
])('%s is a repository on %s', (address, host) => {
  expect(repositoryAt(address, sites)).toEqual(host && { host, ...api });
});

test('a webhook and a clone agree on the scope', () => {
  expect(scopeOn(sites[0], { host: 'github', owner: 'Shop', name: 'API' })).toBe('github.com/shop/api');
});

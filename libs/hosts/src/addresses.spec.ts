import { keyOf, pullAt, repositoryAt, scopeOn } from './addresses.js';
import { bitbucket } from './bitbucket/definition.js';
import { gitea } from './gitea/definition.js';
import { github } from './github/definition.js';

const sites = [
  { definition: github, webUrl: 'https://github.com' },
  { definition: bitbucket, webUrl: 'https://bitbucket.org' },
  { definition: gitea, webUrl: 'https://example.com:3000/git' },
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
  ['https://github.com/shop/api/blob/main/pull/7', undefined],
  ['https://github.com/shop/a%2Fb/pull/7', undefined],
])('%s is a pull request on %s', (url, host) => {
  expect(pullAt(url, sites)).toEqual(host && { host, ...api, number: 7 });
});

test.each([
  ['git@github.com:Shop/API.git', 'github'],
  ['github.com/shop/api', 'github'],
  ['https://example.com:3000/git/shop/api/', 'gitea'],
  ['https://example.org/shop/api', undefined],
  ['https://github.com/shop/api/pulls', undefined],
  ['local/3f9c2a7be041', undefined],
])('%s is a repository on %s', (address, host) => {
  expect(repositoryAt(address, sites)).toEqual(host && { host, ...api });
});

test('a webhook and a clone agree on the scope', () => {
  expect(scopeOn(sites[0], { host: 'github', owner: 'Shop', name: 'API' })).toBe('github.com/shop/api');
});

describe('on a host with subgroups', () => {
  const definition = { ...gitea, name: 'nested', hasSubgroups: true, pullPages: ['-/merge_requests'] };
  const site = { definition, webUrl: 'https://example.com/git' };

  test.each(['shop', 'shop/back', 'shop/pull/7/end'])('%s owns a repository', (owner) => {
    const repository = { host: 'nested', owner, name: 'api' };
    const url = `${site.webUrl}/${owner}/api`;
    const scope = `example.com/git/${owner}/api`;

    expect(pullAt(`${url}/-/merge_requests/7/diffs`, [site])).toEqual({ ...repository, number: 7 });
    for (const address of [`${url}.git`, scope]) expect(repositoryAt(address, [site])).toEqual(repository);
    expect(scopeOn(site, repository)).toBe(scope);
    expect(keyOf(repository)).toEqual(['nested', owner, 'api']);
  });

  test.each(['api', 'shop/../api', 'shop//api', 'shop/a%2Fb/api'])('%s is no path', (path) => {
    expect(repositoryAt(`example.com/git/${path}`, [site])).toBeUndefined();
  });
});

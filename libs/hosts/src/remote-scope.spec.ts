import { describe, expect, it } from '@jest/globals';
import { scopeOfRemote } from './remote-scope.js';

describe('scopeOfRemote', () => {
  it.each([
    'https://github.com/acme/shop',
    'https://github.com/acme/shop.git',
    'https://GitHub.com/Acme/Shop.GIT/',
    'http://www.github.com:8080//acme/shop/.git',
    'https://user:pass@github.com/acme/shop.git',
    'https://user@example.com:p@s/s#w?d@github.com:443/acme/shop.git',
    'https://github.com/acme/shop.git?access_token=abc',
    'git@github.com:acme/shop.git',
    'git@github.com:/acme/shop',
    'github.com:acme/shop',
    'ssh://git@github.com/acme/shop.git',
    'ssh://git@ssh.github.com:443/acme/shop.git',
    'git+ssh://git@github.com/acme/shop.git',
    'git://github.com/acme/shop.git\n',
  ])('gives github.com/acme/shop for %j', (url) => {
    expect(scopeOfRemote(url)).toBe('github.com/acme/shop');
  });

  it.each([
    ['example.com/a/b/shop', 'https://example.com/a/b/shop.git', 'git@example.com:a/b/shop.git'],
    [
      'example.com/acme/shop',
      'https://example.com/scm/ACME/shop.git',
      'ssh://git@example.com:7999/acme/shop.git',
    ],
    ['example.com/scm/shop', 'https://example.com/scm/shop.git', 'git@example.com:scm/shop.git'],
    ['dev.azure.com/a/b/shop', 'https://a@dev.azure.com/a/b/_git/shop', 'git@ssh.dev.azure.com:v3/a/b/shop'],
    ['[::1]/acme/shop', 'http://[::1]:3000/acme/shop.git', 'git@[::1]:acme/shop.git'],
  ])('gives %s over both HTTPS and SSH', (scope, https, ssh) => {
    expect([scopeOfRemote(https), scopeOfRemote(ssh)]).toEqual([scope, scope]);
  });

  it.each([
    '',
    '/srv/git/shop.git',
    '../shop',
    './odd:name',
    'file:///srv/git/shop.git',
    'file://example.com/srv/shop.git',
    'C:\\repos\\shop',
    'https://example.com/',
    'https://user:pass@example.com',
    'ext::ssh example.com %S shop',
    `https://example.com/acme/${'x'.repeat(300)}`,
  ])('gives nothing for %j', (url) => {
    expect(scopeOfRemote(url)).toBeUndefined();
  });
});

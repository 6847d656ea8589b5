import { Settings } from '@precedent/config';
import { Hosts } from './hosts.service.js';

const hosts = new Hosts(new Settings({ GITEA_URL: 'http://localhost:1', GITEA_TOKEN: 't' }), undefined);

test.each([
  ['gitea', 'shop/api', 'has no subgroups'],
  ['github', 'shop', 'Set GITHUB_TOKEN.'],
  ['other', 'shop', 'Name one of: github, '],
])('a repository on %s that belongs to %s is refused: %s', async (host, owner, advice) => {
  const repository = { host, owner, name: 'pulls' };

  expect(() => hosts.scopeOf(repository)).toThrow(advice);
  await expect(hosts.of(repository)).rejects.toThrow(advice);
});

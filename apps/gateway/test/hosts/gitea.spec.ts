import { openSqliteCache } from '@precedent/cache';
import { Settings } from '@precedent/config';
import { describeWithGitea, tempDir } from '@precedent/testing';
import { GiteaHost } from '../../src/hosts/gitea/gitea.host.js';
import { hostContract } from './host-contract.js';

const cache = openSqliteCache(tempDir());
afterAll(() => cache.close());
const makeHost = (env) => new GiteaHost(new Settings(env).hosts.gitea, cache);

await describeWithGitea('Gitea', (world) => {
  hostContract(world, makeHost);
});

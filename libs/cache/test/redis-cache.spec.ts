import { jest } from '@jest/globals';
import { log } from '@precedent/telemetry';
import { describeWithOwnServer, describeWithRedis, eventually, REDIS } from '@precedent/testing';
import { Redis } from 'ioredis';
import { openRedisCache } from '../src/index.js';
import { cacheContract, MINUTE, Notes } from './cache-contract.js';

await describeWithRedis('the Redis cache', (freshUrl) => {
  cacheContract(() => {
    const [url, namespace] = freshUrl().split('?namespace=');
    return () => openRedisCache({ url, namespace });
  });
});

await describeWithOwnServer(REDIS, 'the Redis cache, when its server', (server) => {
  let cache, notes, warnings;
  const works = () =>
    eventually(async () => {
      await notes.set(['a'], 'x', MINUTE);
      expect(await notes.get(['a'])).toBe('x');
    });
  beforeEach(() => {
    cache = openRedisCache({ url: server().url.replace('//', '//default:a-password@'), namespace: 'test' });
    notes = cache.space(Notes);
    warnings = jest.spyOn(log, 'warn');
  });
  afterEach(() => (warnings.mockRestore(), cache.close()));

  test.each([
    ['is down from the start', async () => {}],
    ['stops', works],
  ])('%s, misses, says so once, and recovers', async (_, before) => {
    await before();
    warnings.mockClear();
    await server().stop();
    await notes.set(['a'], 'x', MINUTE);
    await notes.delete(['b']);

    expect(await notes.get(['a'])).toBeUndefined();
    expect(warnings).toHaveBeenCalledTimes(1);
    expect(warnings.mock.calls[0][0].err.message).not.toContain('a-password');
    await server().resume();
    await works();
  });

  test('stops answering, misses without waiting for it', async () => {
    await works();
    const admin = new Redis(server().url);
    await admin.call('CLIENT', 'PAUSE', 3_600_000);
    admin.disconnect();

    expect([await notes.get(['a']), await notes.get(['a'])]).toEqual([undefined, undefined]);
  });
});

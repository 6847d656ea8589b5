import { describeWithOwnServer, eventually, NATS, REDIS } from '@precedent/testing';
import { opened, startIngest } from './harness.js';

await describeWithOwnServer(NATS, 'with NATS down', (nats) => {
  test('a webhook gets 503, is not counted as seen, and is stored once when it comes again', async () => {
    const service = await startIngest({ NATS_URL: nats().url });
    const deliver = () => service.deliver('github', opened(), { id: 'one' });
    const statusOf = async (path) => (await fetch(service.url + path)).status;
    await nats().stop();

    expect(await deliver()).toMatchObject({ status: 503, outcome: 'not-stored' });
    expect([await statusOf('/healthz'), await statusOf('/readyz')]).toEqual([200, 503]);

    await nats().resume();
    await eventually(async () => expect(await statusOf('/readyz')).toBe(200));
    expect(await deliver()).toEqual({ status: 202, outcome: 'accepted' });
    expect(await service.published()).toHaveLength(1);
    await service.close();
  });
});

await describeWithOwnServer(REDIS, 'replicas on Redis', (redis) => {
  test("know each other's deliveries, and go on when it is down", async () => {
    const [one, other] = await Promise.all([1, 2].map(() => startIngest({ REDIS_URL: redis().url })));
    await eventually(async () => {
      await one.deliver('github', opened(), { id: 'one' });
      expect(await other.deliver('github', opened(), { id: 'one' })).toMatchObject({ outcome: 'duplicate' });
    });
    await redis().stop();

    expect(await other.deliver('github', opened())).toEqual({ status: 202, outcome: 'accepted' });
    await Promise.all([one.close(), other.close()]);
  });
});

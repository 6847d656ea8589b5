import { describeWithOwnServer, REDIS, startFakeGitHub } from '@precedent/testing';
import { Installation } from '../pulls/installation.js';
import { asOf, calling, isFinding, summarised, WITH_SIGNAL } from '../pulls/team.js';

await describeWithOwnServer(REDIS, 'a server whose cache is in Redis', (redis) => {
  const bench = new Installation(startFakeGitHub);
  const CHARGE = { 'src/charge.ts': calling('charge') };
  const callsMade = () => bench.model.calls.filter(isFinding).length;

  test('serves a backport from it, reads a new push, and is still right while Redis is down', async () => {
    await bench.serve({ REDIS_URL: redis().url });
    await summarised(await bench.repository.open(CHARGE, { title: 'Charge cards' }), '1 finding');

    const backport = await bench.repository.open(CHARGE, { title: 'Charge cards', body: 'For 1.x.' });
    expect((await summarised(backport, '1 of 1 unit reused')).findings).toHaveLength(1);
    expect(callsMade()).toBe(1);

    const mended = await backport.push({ 'src/charge.ts': calling('charge', WITH_SIGNAL) });
    expect((await summarised(backport, asOf(mended))).summary).toContain('No findings');
    expect(callsMade()).toBe(2);

    await redis().stop();
    const { findings, summary } = await summarised(await bench.repository.open(CHARGE), '1 finding');
    expect([findings.length, callsMade()]).toEqual([1, 3]);
    expect(summary.match(/review cache was not used/g)).toHaveLength(1);
  });
});

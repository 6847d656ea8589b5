import { setTimeout as sleep } from 'node:timers/promises';
import { Settings } from '@precedent/config';
import { ReviewRequested } from '@precedent/contracts';
import { describeWithNats, eventually, tempDir } from '@precedent/testing';
import { closePorts, openPorts } from './ports.js';

async function runsNineAtOnce(env = {}) {
  const ports = await openPorts(
    new Settings({ PRECEDENT_HOME: tempDir(), PRECEDENT_REVIEW_CONCURRENCY: '9', ...env }),
  );
  const change = { kind: 'patch', patchId: 'p' };
  for (let n = 0; n < 12; n++)
    await ports.bus.publish(ReviewRequested, { reviewId: `r${n}`, scope: 'team', change }, `r${n}`);
  const finish = Promise.withResolvers();
  let started = 0;
  await ports.bus.consume('reasoning', ReviewRequested, () => (started++, finish.promise));
  try {
    await eventually(() => expect(started).toBeGreaterThanOrEqual(9));
    await sleep(100);
    expect(started).toBe(9);
  } finally {
    finish.resolve();
    await closePorts(ports);
  }
}

test('PRECEDENT_REVIEW_CONCURRENCY sets how many reviews a server runs at once', () => runsNineAtOnce());

await describeWithNats('on NATS', (freshUrl) => {
  test('it does so too', () => runsNineAtOnce({ NATS_URL: freshUrl() }));
});

test.each(['0', '-1', '1.5', '1001', 'many'])('%s reviews at once is a bad setting', (value) => {
  expect(() => new Settings({ PRECEDENT_REVIEW_CONCURRENCY: value })).toThrow('from 1 to 1000');
});

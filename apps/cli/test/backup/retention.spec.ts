import { Settings } from '@precedent/config';
import { reasoning } from '@precedent/reasoning';
import { closePorts, openPorts, startService } from '@precedent/service';
import { bytesUnder, describeWithGuardedNats, draft, eventually, finds, reviewer } from '@precedent/testing';
import { ON_THE_BUG, Workbench } from '../workbench.js';
import { fill, raw, recordsIn } from './stores.js';

const bench = new Workbench();
const DAY_MS = 24 * 3_600_000;
const OF_A_REVIEW = ['review-listings', 'reviewed-changes', 'reviews'];
const LEASES = [
  raw('leases', ['review', 'held'], { holder: 'a', until: Date.now() + DAY_MS }),
  raw('leases', ['review', 'spent'], { holder: 'a', until: Date.now() - DAY_MS }),
];
const review = () => bench.review('--scope', 'team', '--depth', 'fast', '--no-cache');
const keysOf = (records, wanted) =>
  records.filter(({ kind }) => kind === wanted).map(({ key }) => key.at(-1));

/** A review of 40 days ago, whose finding was rejected if `reason` is given, and one of today. */
async function history(reason?: string) {
  bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
  bench.repo.write({ 'notes.txt': 'A line that only the old diff holds.\n' });
  const old = await review();
  if (reason) await bench.json('feedback', old.findings[0].id, 'reject', '--reason', reason);
  const [today, then] = [old.createdAt, new Date(Date.now() - 40 * DAY_MS).toISOString()].map((at) =>
    at.slice(0, 10),
  );
  const records = JSON.stringify(await recordsIn(bench.env, ['leases']));
  await fill(bench.env, JSON.parse(records.replaceAll(today, then)));
  bench.repo.write({ 'notes.txt': 'Another.\n' });
  const recent = await review();
  await fill(bench.env, [...(await recordsIn(bench.env, ['leases'])), ...LEASES]);
  return { old, recent };
}

test('prune removes old reviews only when asked, and their rejections stay in force', async () => {
  const { old, recent } = await history('The last item is a footer.');
  const whole = await recordsIn(bench.env);
  const diffsAlone = whole.flatMap((record) =>
    record.kind === 'reviewed-changes' ? { ...record, key: [`unfinished-${record.key[0]}`] } : [],
  );
  await fill(bench.env, [...whole, ...diffsAlone]);
  const before = await recordsIn(bench.env);
  expect(await bench.json('prune', '--days', '30', '--dry-run')).toMatchObject({ reviews: 1 });
  expect(await recordsIn(bench.env)).toEqual(before);
  expect(await bench.json('prune')).toMatchObject({ reviews: 0, leftovers: 1 });
  expect(await bench.json('prune', '--days', '40')).toMatchObject({ reviews: 0 });
  for (const days of ['29', '0', '', '-1', 'soon'])
    expect(await bench.run(['prune', '--days', days])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--days needs'),
    });

  expect(await bench.json('prune', '--days', '39')).toMatchObject({ reviews: 1, leftovers: 1 });
  const after = await recordsIn(bench.env);
  expect(OF_A_REVIEW.map((kind) => keysOf(after, kind))).toEqual([
    [recent.id],
    [recent.id, `unfinished-${recent.id}`],
    [recent.id],
  ]);
  const others = (all) =>
    all.filter(({ kind }) => ![...OF_A_REVIEW, 'review-calendars', 'leases'].includes(kind));
  expect(others(after)).toEqual(others(before));
  expect(bytesUnder(bench.env.PRECEDENT_HOME)).not.toContain('only the old diff holds');
  expect(await review()).toMatchObject({ findings: [], withheld: [{ findingId: old.findings[0].id }] });
});

await describeWithGuardedNats('retention', (nats) => {
  test('two replicas apply it by themselves', async () => {
    const { recent } = await history();
    const admin = { NATS_URL: nats().urlOf('admin') };
    await fill(admin, await recordsIn(bench.env));

    const settings = new Settings({
      ...bench.env,
      NATS_URL: nats().urlOf('reasoning'),
      PRECEDENT_RETENTION_DAYS: '30',
    });
    await using running = new AsyncDisposableStack();
    const replicas = [
      running.adopt(await openPorts(settings), closePorts),
      running.adopt(await openPorts(settings), closePorts),
    ];
    for (const service of await Promise.all(replicas.map((ports) => startService(reasoning, ports))))
      running.defer(() => service.close());

    await eventually(async () => expect(keysOf(await recordsIn(admin), 'leases')).toEqual(['held']));
    const after = await recordsIn(admin);
    for (const kind of OF_A_REVIEW) expect(keysOf(after, kind)).toEqual([recent.id]);
    expect(JSON.parse(after.find(({ kind }) => kind === 'review-calendars').json).days).toEqual([
      recent.createdAt.slice(0, 10),
    ]);
  });
});

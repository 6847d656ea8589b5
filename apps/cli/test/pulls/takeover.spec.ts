import { openSqliteRecords } from '@precedent/records';
import { startFakeGitHub } from '@precedent/testing';
import { z } from 'zod';
import { Installation } from './installation.js';
import { calling, summarised } from './team.js';

const bench = new Installation(startFakeGitHub);

test('a gateway that lost its lease while it waited does not repeat what its successor posted', async () => {
  await bench.serve();
  const records = openSqliteRecords(bench.env.PRECEDENT_HOME);
  const { host, owner, name } = bench.repository.ref;
  let takeover;
  // It is told to wait, and meanwhile the comment appears and the lease passes through other hands.
  bench.host.failWhen = ({ method, path }) => {
    if (takeover || method !== 'POST' || !path.endsWith('/reviews')) return undefined;
    const leases = records.collection({ name: 'leases', schema: z.unknown() });
    takeover = leases.put(['pull', host, owner, name, '1'], { holder: 'successor', until: 0 });
    return { status: 429, headers: { 'retry-after': '1' }, afterActing: true };
  };

  const { findings } = await summarised(await bench.repository.open({ 'src/charge.ts': calling('charge') }));
  await takeover;
  await records.close();
  expect(findings).toHaveLength(1);
});

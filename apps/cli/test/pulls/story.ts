import { eventually, type TestRepository } from '@precedent/testing';
import { asOf, calling, postedOn, summarised, WITH_SIGNAL } from './team.js';

/** What the product is for, as a team on any host sees it. */
export async function aTeamTeachesTheBot(repository: TestRepository) {
  const first = await repository.open({ 'src/charge.ts': calling('charge') });
  const { findings } = await summarised(first, '1 finding');
  expect(findings).toMatchObject([{ path: 'src/charge.ts', line: 2, side: 'new' }]);

  const mended = await repository.open({ 'src/rates.ts': calling('rates') });
  await summarised(mended, '1 finding');
  const after = await summarised(
    mended,
    asOf(await mended.push({ 'src/rates.ts': calling('rates', WITH_SIGNAL) })),
  );
  expect(after.findings.map(({ body }) => body)).toEqual([expect.stringMatching(/^> \*\*✅ Fixed in/)]);
  expect([after.summary, after.all.length]).toEqual([expect.stringContaining('No findings'), 2]);

  await first.reply(
    'maintainer',
    findings[0].id,
    '@precedent reject Our proxy sets a deadline on every outbound call.',
  );
  await eventually(async () => expect((await postedOn(first)).findings[0].body).toContain('**Rejected.'));

  const second = await repository.open({ 'src/refund.ts': calling('refund') });
  const withheld = await summarised(second, 'Withheld by memory');
  expect([withheld.findings, withheld.summary]).toEqual([
    [],
    expect.stringContaining('Our proxy sets a deadline'),
  ]);
  expect((await postedOn(first)).all).toHaveLength(2);
}

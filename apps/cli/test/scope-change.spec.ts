import { randomBytes } from 'node:crypto';
import { bytesUnder, draft, finds, reviewer, tempDir } from '@precedent/testing';
import { ON_THE_BUG, Workbench } from './workbench.js';

const bench = new Workbench();
const remote = (...args: string[]) => bench.repo.git('remote', ...args);
const [SHOP, STORE] = ['example.com/acme/shop', 'example.com/acme/store'];

/** The arguments of the command that a notice ends with, if there is such a notice. */
async function remedy(cwd = bench.repo.dir) {
  const { stderr } = await bench.run(['memory', 'list'], { cwd });
  return /: precedent (memory move .*)$/m.exec(stderr)?.[1].split(' ');
}

test('after a remote is added, a notice names the command that brings back every rejection', async () => {
  bench.repo.write({ 'src/key.ts': `export const key = 'ghp_${randomBytes(18).toString('hex')}';\n` });
  bench.model.script = reviewer(finds(draft(ON_THE_BUG)));
  const before = await bench.review();
  const ids = before.findings.map(({ id }) => id);
  expect(before.findings.map(({ source }) => source)).toEqual(['secret', 'model']);
  for (const id of ids) await bench.json('feedback', id, 'reject', '--reason', 'Zanzibar said so.');
  await bench.review();

  remote('add', 'origin', `https://${SHOP}.git`);
  const command = `memory move --from ${before.scope} --scope ${SHOP}`;
  expect((await bench.review()).stderr).toContain(command);
  expect(await bench.json(...command.split(' '))).toMatchObject({ moved: 2 });
  const after = await bench.review();
  expect(after).toMatchObject({
    scope: SHOP,
    findings: [],
    withheld: ids.map((findingId) => ({ findingId })),
  });
  expect(after.stderr).not.toContain('memory move');

  // Forgetting reaches the reviews that stayed in the old scope.
  for (const { memoryId } of after.withheld) await bench.json('memory', 'forget', memoryId);
  expect(bytesUnder(bench.env.PRECEDENT_HOME)).not.toContain('zanzibar');
});

test.each([
  ['is given another address', [['set-url', 'origin', `https://${STORE}`]]],
  ['is removed', [['remove', 'origin']]],
  [
    'becomes the upstream of a fork',
    [
      ['rename', 'origin', 'upstream'],
      ['add', 'origin', `https://${STORE}`],
    ],
  ],
])('when the remote %s, the memory is offered until it is moved', async (_, edits) => {
  remote('add', 'origin', `https://${SHOP}`);
  await bench.json('memory', 'add', 'Use cents.', '--no-model');
  for (const edit of edits) remote(...edit);

  await bench.json(...(await remedy()));
  const { stdout, stderr } = await bench.run(['memory', 'list']);
  expect([stdout, stderr]).toEqual([expect.stringContaining('Use cents.'), '']);
});

test('a fork is offered nothing, a private memory does not move to a public scope, and an offer can be declined', async () => {
  remote('add', 'origin', `https://${SHOP}`);
  await bench.json('memory', 'add', 'Use cents.', '--no-model');
  await bench.json('memory', 'visibility', 'private');
  await bench.json('memory', 'visibility', 'public', '--scope', STORE);
  const fork = tempDir();
  bench.repo.git('clone', '-q', '.', fork);
  bench.repo.git('-C', fork, 'remote', 'set-url', 'origin', `https://${STORE}`);
  expect(await remedy(fork)).toBeUndefined();

  remote('set-url', 'origin', `https://${STORE}`);
  await expect(bench.json('memory', 'move', '--from', SHOP)).rejects.toThrow('is private');
  const decline = await remedy();
  expect(decline.at(-1)).toBe('--decline');
  await bench.json(...decline);
  expect(await remedy()).toBeUndefined();
  expect(await bench.json('memory', 'list', '--scope', SHOP)).toHaveLength(1);
});

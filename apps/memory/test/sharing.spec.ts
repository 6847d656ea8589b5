import {
  ConfigureScope,
  DeleteMemory,
  ExportMemories,
  ListVerdicts,
  Recall,
  ShareMemory,
  StoreRows,
} from '@precedent/contracts';
import { scope as giver, startMemory } from './harness.js';

const sibling = 'example.com/shop/web';

async function sharing(visibilities: Record<string, string>) {
  const { bus, add } = await startMemory();
  const { id } = (await add('Release every mutex.')).memory;
  await add('A mutex guards the secret launch.');
  await bus.request(ShareMemory, { scope: giver, id, shared: true });
  for (const [scope, visibility] of Object.entries(visibilities))
    await bus.request(ConfigureScope, { scope, visibility });
  const heardIn = async (scope: string) => {
    const { results } = await bus.request(Recall, {
      scope,
      queries: [{ id: 'q', path: 'a.ts', hunk: '+mutex.lock()' }],
      limit: 5,
    });
    return results[0].memories.map(({ title }) => title);
  };
  return { bus, id, heardIn };
}

test.each([
  ['public', 'public', true],
  ['public', 'unknown', true],
  ['public', 'private', true],
  ['private', 'private', true],
  ['unknown', 'private', true],
  ['private', 'public', false],
  ['private', 'unknown', false],
  ['unknown', 'public', false],
  ['unknown', 'unknown', false],
])('what a %s repository shares reaches a %s one: %s', async (theirs, ours, reaches) => {
  const { heardIn } = await sharing({ [giver]: theirs, [sibling]: ours });
  expect(await heardIn(sibling)).toEqual(reaches ? ['Release every mutex.'] : []);
});

test("a review's page does not take what another repository shares for forgotten", async () => {
  const { bus, id } = await sharing({ [giver]: 'public' });
  const { rejections } = await bus.request(ListVerdicts, {
    scope: sibling,
    findingIds: [],
    rejectionIds: [id],
  });
  expect(rejections).toEqual([{ memoryId: id, status: 'active' }]);
});

test('nothing leaves the organisation', async () => {
  const outsiders = ['example.com/shopping/web', 'example.org/shop/web', 'example.com/shop', 'shop/web'];
  const { heardIn } = await sharing({
    [giver]: 'public',
    ...Object.fromEntries(outsiders.map((name) => [name, 'private'])),
  });
  for (const outsider of outsiders) expect(await heardIn(outsider)).toEqual([]);
});

test.each([
  ['it is withdrawn', ShareMemory, { scope: giver, shared: false }],
  ['it is forgotten', DeleteMemory, { scope: giver }],
  ['the receiver goes public', ConfigureScope, { scope: sibling, visibility: 'public' }],
])('a shared memory is no longer heard once %s', async (_, subject, input) => {
  const { bus, id, heardIn } = await sharing({ [sibling]: 'private' });
  await bus.request(subject, { id, ...input });
  expect(await heardIn(sibling)).toEqual([]);
});

test('an export carries no sharing with it', async () => {
  const { bus, heardIn } = await sharing({ 'example.com/bank/web': 'private' });
  const { rows } = await bus.request(ExportMemories, { scope: giver });
  await bus.request(StoreRows, { scope: 'example.com/bank/api', rows });
  expect([await heardIn('example.com/bank/api'), await heardIn('example.com/bank/web')]).toEqual([
    expect.arrayContaining(['Release every mutex.']),
    [],
  ]);
});

import { ExportMemories, StoreCheck, StoreCheckSwitch, StoreRows } from '@precedent/contracts';
import { noTimeout } from './findings.js';
import { scope, startMemory } from './harness.js';

/** Memory with one rule that has a check, and findings that cite it. */
async function start() {
  const memory = await startMemory();
  const { bus } = memory;
  const { id } = (await memory.add('Every fetch has a timeout.')).memory;
  await bus.request(StoreCheck, { scope, id, rule: 'pattern: fetch($URL)' });
  const finding = (name, fields = {}) => ({
    ...{ ...noTimeout, id: name, path: `src/${name}.ts`, codeHash: name },
    ...{ source: 'check', citedMemoryIds: [id], ...fields },
  });
  const verdictOn = async (name) =>
    (await memory.list()).find(({ findingId, status }) => findingId === name && status === 'active');
  return {
    ...memory,
    id,
    finding,
    verdictOn,
    undo: async (name) => memory.retire((await verdictOn(name)).id),
    checkStatus: async () => (await memory.show(id)).check.status,
    withheldOf: async (...names) =>
      (await memory.screen(...names.map((name) => finding(name)))).withheld.map(({ findingId }) => findingId),
  };
}

test('"Don\'t flag this" withholds that finding, and the check runs on', async () => {
  const { reject, finding, checkStatus, withheldOf, undo } = await start();
  await reject(finding('a'), "Don't flag this");
  expect([await checkStatus(), await withheldOf('a', 'b')]).toEqual(['active', ['a']]);
  await undo('a');
  expect(await withheldOf('a', 'b')).toEqual([]);
});

test('a check that a rejection of its kind turns off lists what it finds, and comes back with the undo', async () => {
  const { reject, finding, checkStatus, screen, withheldOf, undo, restore } = await start();
  const { rejection } = await reject(finding('a'), undefined, { reach: 'kind' });
  expect(await checkStatus()).toBe('disabled');
  expect((await screen(finding('b'))).withheld).toMatchObject([{ memoryId: rejection.id }]);

  expect((await undo('a')).notices).toEqual([expect.stringContaining('is on again')]);
  expect([await checkStatus(), await withheldOf('a', 'b')]).toEqual(['active', []]);
  await restore(rejection.id);
  expect(await checkStatus()).toBe('disabled');
});

test('rejections that were each undone never add up', async () => {
  const { reject, finding, checkStatus, undo, show, id } = await start();
  for (const source of ['check', 'model']) {
    for (const name of ['a', 'b', 'c']) {
      await reject(finding(source + name, { source }));
      await undo(source + name);
    }
  }
  expect([await checkStatus(), (await show(id)).status]).toEqual(['active', 'active']);
});

test.each([
  ['check', ({ check }) => check.status, 'disabled'],
  ['model', ({ status }) => status, 'retired'],
])('three rejected findings of a %s count only while all three stand', async (source, stateOf, ended) => {
  const { reject, accept, finding, undo, show, id } = await start();
  const state = async () => stateOf(await show(id));
  await Promise.all(['a', 'b', 'c'].map((name) => reject(finding(name, { source }))));
  expect(await state()).toBe(ended);
  await undo('a');
  expect(await state()).toBe('active');

  await accept(finding('d', { source }));
  await reject(finding('e', { source }));
  expect(await state()).toBe('active');
  await undo('d');
  expect(await state()).toBe(ended);
  await undo('e');
  expect(await state()).toBe('active');
});

test('an undo does not turn on a check that a person turned off', async () => {
  const { bus, reject, finding, checkStatus, undo, id } = await start();
  await reject(finding('a'), undefined, { reach: 'kind' });
  await bus.request(StoreCheckSwitch, { scope, id, on: false });
  await undo('a');
  expect(await checkStatus()).toBe('disabled');
});

test("rejecting a security check's findings never turns it off", async () => {
  const { reject, finding, checkStatus } = await start();
  for (const name of ['a', 'b', 'c'])
    await reject(finding(name, { category: 'security' }), 'No.', { reach: 'kind' });
  expect(await checkStatus()).toBe('active');
});

test('an undone acceptance is no evidence, and the rejection that it lifted stands again', async () => {
  const { accept, reject, finding, undo, show, id, withheldOf } = await start();
  const { evidence } = await show(id);
  await reject(finding('a'), 'It is local.');
  await accept(finding('a'));
  expect((await show(id)).evidence).toHaveLength(evidence.length + 1);

  await undo('a');
  expect([(await show(id)).evidence, await withheldOf('a')]).toEqual([evidence, ['a']]);
  await undo('a');
  expect([(await show(id)).evidence, await withheldOf('a')]).toEqual([evidence, []]);
});

describe("a colleague's rejection", () => {
  const THEIRS = {
    code: 'conflict',
    message: expect.stringMatching(/Rejected by ana on .*: It is local\.$/),
  };

  test('is neither lifted nor reworded in silence', async () => {
    const { accept, reject, finding, verdictOn } = await start();
    await reject(finding('a'), 'It is local.', { by: 'ana' });
    await expect(accept(finding('a'))).rejects.toMatchObject(THEIRS);
    await expect(reject(finding('a'), 'lgtm')).rejects.toMatchObject(THEIRS);
    await expect(accept(finding('a'), undefined, { by: 'ana', overrule: 'never' })).rejects.toMatchObject(
      THEIRS,
    );
    await reject(finding('a'));
    expect(await verdictOn('a')).toMatchObject({ kind: 'rejection', by: 'ana', reason: 'It is local.' });
  });

  test('can be overruled, and is then named', async () => {
    const { accept, reject, finding } = await start();
    const { rejection } = await reject(finding('a'), 'It is local.', { by: 'ana' });
    expect(await accept(finding('a'), undefined, { overrule: 'always' })).toMatchObject({
      lifted: [rejection.id],
      notices: [expect.stringContaining('Rejected by ana')],
    });
  });

  test('and an acceptance at the same moment leave one verdict', async () => {
    const { accept, reject, finding } = await start();
    const both = [accept, reject].map((give) => give(finding('a'), 'Mine.', { overrule: 'never' }));
    expect((await Promise.allSettled(both)).map(({ status }) => status).sort()).toEqual([
      'fulfilled',
      'rejected',
    ]);
  });
});

test('a check that format 1 left off after its rejections were undone is shown as running', async () => {
  const { bus, id } = await start();
  const [row] = (await bus.request(ExportMemories, { scope })).rows;
  const reason = '3 of its findings in a row were rejected.';
  const check = { ...row.check, status: 'disabled', reason, objections: ['a', 'b', 'c'] };

  const later = await startMemory();
  await later.bus.request(StoreRows, { scope, rows: [{ ...row, format: 1, check }] });
  expect((await later.show(id)).check.status).toBe('active');
});

test('an export of format 1 hides no more than its rejections would today', async () => {
  const { bus, reject, finding, id } = await start();
  await reject(finding('guessed'), "Don't flag this", { reach: 'kind' });
  await reject(finding('chosen', { source: 'model' }), undefined, { reach: 'kind' });
  await reject(finding('local', { source: 'model' }), 'False positive.', { reach: 'once' });
  const asFormatOne = (field, value) =>
    ['judged', 'byRejections', 'around'].includes(field) ? undefined : field === 'format' ? 1 : value;
  const rows = JSON.parse(JSON.stringify((await bus.request(ExportMemories, { scope })).rows, asFormatOne));

  const later = await startMemory();
  await later.bus.request(StoreRows, { scope, rows });
  const reaches = (await later.list()).flatMap(({ findingId, reach }) =>
    findingId ? [[findingId, reach]] : [],
  );
  expect(Object.fromEntries(reaches)).toEqual({ guessed: undefined, chosen: 'kind', local: 'once' });
  expect((await later.screen(finding('guessed'), finding('new'))).withheld).toMatchObject([
    { findingId: 'guessed' },
  ]);
  expect((await later.show(id)).check.status).toBe('active');
});

import { CompareFindings, DeleteMemory, ListMemories, ScreenFindings } from '@precedent/contracts';
import { noTimeout, otherIssue, reworded } from './findings.js';
import { scope, startBrokenHub, startMemory } from './harness.js';

const idsOf = ({ withheld }: { withheld: { findingId: string }[] }) =>
  withheld.map(({ findingId }) => findingId);

test('a rejection withholds its finding from the next process, with the reason', async () => {
  const first = await startMemory();
  const { rejection } = await first.reject(noTimeout, 'The proxy sets a deadline.');
  const next = await startMemory({ PRECEDENT_HOME: first.home });
  expect((await next.screen({ ...reworded, id: noTimeout.id, codeHash: 'edited' })).withheld).toEqual([
    {
      findingId: noTimeout.id,
      memoryId: rejection?.id,
      reason: expect.stringMatching(/^Rejected by maintainer on [\d-]{10}: The proxy sets a deadline\.$/),
    },
  ]);
});

test('a rejection withholds a rewording, and not another issue on the line', async () => {
  const memory = await startMemory();
  await memory.reject(noTimeout);
  expect(idsOf(await memory.screen(reworded, otherIssue))).toEqual([reworded.id]);
});

test('a rejection is recalled for like code in another file', async () => {
  const memory = await startMemory();
  await memory.reject(noTimeout, 'The proxy sets a deadline.');
  expect((await memory.recall('+const response = await fetch(refundUrl);')).memories).toMatchObject([
    {
      kind: 'rejection',
      findingId: noTimeout.id,
      text: expect.stringContaining('The proxy sets a deadline.'),
    },
  ]);
});

test('a rejection holds only in its scope', async () => {
  const memory = await startMemory();
  await memory.reject(noTimeout);
  expect(idsOf(await memory.bus.request(ScreenFindings, { scope: 'other', findings: [noTimeout] }))).toEqual(
    [],
  );
});

test.each([{ category: 'security' }, { source: 'secret' }] as const)(
  'a finding with %j is withheld only on code that it was rejected on',
  async (trait) => {
    const memory = await startMemory();
    const finding = { ...noTimeout, ...trait };
    const edited = { ...finding, codeHash: 'edited' };
    await memory.reject(finding);
    expect(idsOf(await memory.screen(finding))).toEqual([finding.id]);
    expect(
      idsOf(
        await memory.screen(edited, { ...finding, id: 'f-twin', around: { above: 'again();', below: '' } }),
      ),
    ).toEqual([]);
    await memory.reject(edited);
    expect(idsOf(await memory.screen(finding, edited))).toHaveLength(2);
  },
);

test('rejecting again keeps one memory, and its reason until there is a new one', async () => {
  const memory = await startMemory();
  const { rejection } = await memory.reject(noTimeout, 'First reason.');
  expect((await memory.reject(noTimeout)).rejection).toEqual(rejection);
  await memory.reject(noTimeout, 'Second reason.');
  expect((await memory.bus.request(ListMemories, { scope })).memories).toMatchObject([
    { id: rejection?.id, text: expect.stringContaining('Second reason.') },
  ]);
});

test('accepting lifts the rejection, and rejecting brings it back', async () => {
  const memory = await startMemory();
  const { rejection } = await memory.reject(noTimeout);
  expect((await memory.accept(noTimeout)).lifted).toEqual([rejection?.id]);
  expect(idsOf(await memory.screen(noTimeout, reworded))).toEqual([]);
  expect((await memory.recall(`+${noTimeout.quote}`)).memories).not.toContainEqual(
    expect.objectContaining({ kind: 'rejection' }),
  );
  await memory.reject(noTimeout);
  expect(idsOf(await memory.screen(noTimeout))).toEqual([noTimeout.id]);
});

test('accepting a finding that was taken for a rejected one frees it alone', async () => {
  const memory = await startMemory();
  await memory.reject(noTimeout);
  await memory.accept(reworded);
  expect(idsOf(await memory.screen(noTimeout, reworded))).toEqual([noTimeout.id]);
});

test('forgetting the memory lifts the rejection', async () => {
  const memory = await startMemory();
  const { rejection } = await memory.reject(noTimeout);
  await memory.bus.request(DeleteMemory, { scope, id: rejection!.id });
  expect(idsOf(await memory.screen(noTimeout, reworded))).toEqual([]);
});

test('withholding by id and comparing identical wording never ask for the model', async () => {
  const first = await startMemory();
  await first.reject(noTimeout);
  const hub = await startBrokenHub();
  const memory = await startMemory({ ...hub.env, PRECEDENT_HOME: first.home });

  expect(idsOf(await memory.screen(noTimeout))).toEqual([noTimeout.id]);
  expect(await memory.bus.request(CompareFindings, { pairs: [[noTimeout, noTimeout]] })).toEqual({
    results: [{ same: true, similarity: 1 }],
    notices: [],
  });
  expect(hub.requests).toEqual([]);

  const screened = await memory.screen(reworded, otherIssue);
  expect(idsOf(screened)).toEqual([reworded.id]);
  expect(screened.notices).toEqual([expect.stringContaining('keyword search alone')]);
});

test('an acceptance that is only implied gives way to a rejection', async () => {
  const { reject, accept } = await startMemory();
  await reject(noTimeout);
  expect((await accept(noTimeout, undefined, { isImplied: true })).lifted).toEqual([]);
  expect((await accept(noTimeout)).lifted).toHaveLength(1);
});

import { openPrivateBus } from '@precedent/bus';
import { CloseChange, OpenPatchChange, PrecedentError, StorePatchPart } from '@precedent/contracts';
import { preparePatch, sendPatch } from '../src/index.js';

const patchAdding = (line) => Buffer.from(`--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1 @@\n+${line}\n`);

let bus;
let stored;
let opened;

// The bus is real, and refuses a message over the limit.
beforeEach(async () => {
  bus = openPrivateBus();
  stored = new Map();
  await bus.respond('gateway', StorePatchPart, async ({ patchId, index, text }) => {
    stored.set(patchId, Object.assign(stored.get(patchId) ?? [], { [index]: text }));
    return {};
  });
  await bus.respond('gateway', OpenPatchChange, async (input) => {
    if (input.repo === '/nowhere') throw new PrecedentError('invalid-input', 'Not a repository.');
    opened = input;
    return { kind: 'patch', patchId: input.patchId };
  });
  await bus.respond('gateway', CloseChange, async ({ change }) => {
    stored.delete(change.patchId);
    return {};
  });
});
afterEach(() => bus.close());

test.each([
  ['quotes and backslashes', '"\\'.repeat(300_000)],
  ['three-byte characters', '語'.repeat(340_000)],
  ['surrogate pairs', '😀'.repeat(250_000)],
  ['surrogate pairs at odd offsets', `x${'😀'.repeat(250_000)}`],
])('a large patch of %s arrives whole, in well-formed slices', async (_, line) => {
  const { patchId } = await sendPatch(bus, patchAdding(line), '/repo');
  const slices = stored.get(patchId);
  expect(slices.length).toBeGreaterThan(1);
  expect(slices.every((slice) => slice.isWellFormed())).toBe(true);
  expect(opened).toEqual({ patchId, parts: slices.length, repo: '/repo' });
  expect(JSON.parse(slices.join(''))).toEqual(await preparePatch(patchAdding(line)));
});

test('the same patch sent twice is two changes, so that closing one leaves the other', async () => {
  expect(await sendPatch(bus, patchAdding('a'))).not.toEqual(await sendPatch(bus, patchAdding('a')));
});

test('a patch that cannot be opened leaves nothing stored', async () => {
  await expect(sendPatch(bus, patchAdding('a'), '/nowhere')).rejects.toThrow('Not a repository.');
  expect(stored.size).toBe(0);
});

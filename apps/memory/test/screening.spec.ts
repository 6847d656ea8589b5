import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AddMemory, ConfigureScope, ScreenFindings, ShareMemory } from '@precedent/contracts';
import { noTimeout, otherIssue, paraphrased, reworded } from './findings.js';
import { scope, startMemory } from './harness.js';

const POLICY = 'The proxy sets a deadline.';
const elsewhere = {
  ...noTimeout,
  id: 'f-elsewhere',
  path: 'src/shipping.ts',
  symbol: 'ship',
  quote: 'const reply = await fetch(carrierUrl);',
  codeHash: 'code-2',
};

/** `judged` is shown unless a judge says otherwise, and `presumed` is withheld unless one does. */
async function outcomeOf(memory, finding) {
  const { withheld, doubtful } = await memory.screen(finding);
  if (withheld.length > 0) return 'withheld';
  if (doubtful.some(({ standsUnjudged }) => standsUnjudged)) return 'presumed';
  return doubtful.length > 0 ? 'judged' : 'shown';
}

const { above, below } = noTimeout.around;
const edited = (around) => ({ ...noTimeout, codeHash: 'edited', around: { above, below, ...around } });
const unguarded = edited({ above: above.replace(/.*deadline.*\n/, '') });

test.each([
  ['on its code', noTimeout, 'withheld', 'withheld'],
  ['on its code, under an id from another scope', { ...noTimeout, id: 'f-moved' }, 'withheld', 'withheld'],
  ['reworded on its code', reworded, 'withheld', 'withheld'],
  ['in other words altogether', paraphrased, 'judged', 'judged'],
  [
    'in its function, laid out anew',
    edited({ above: `\n${above.replaceAll('  ', '\t')}` }),
    'withheld',
    'withheld',
  ],
  [
    'in its function, renamed',
    { ...edited({ above: above.replace('charge(', 'pay(') }), symbol: 'pay' },
    'withheld',
    'withheld',
  ],
  ['with a line added above', edited({ above: `${above}\n  log(order);` }), 'presumed', 'presumed'],
  ['with a line changed below', edited({ below: '  return response.text();' }), 'presumed', 'presumed'],
  ['with its guard removed', unguarded, 'judged', 'judged'],
  [
    'on an equal line of its function',
    { ...noTimeout, id: 'f-twin', around: { above: `${above}\nretry();`, below } },
    'judged',
    'judged',
  ],
  [
    'on an equal line of another function',
    { ...edited({}), id: 'f-twin', symbol: 'refund' },
    'judged',
    'shown',
  ],
  ['on other code', elsewhere, 'judged', 'shown'],
  ['as a vulnerability', { ...elsewhere, category: 'security' }, 'shown', 'shown'],
  ['as a vulnerability in all but category', { ...elsewhere, impact: 'It allows SSRF.' }, 'shown', 'shown'],
])('the rejected issue %s, with a reason and with none', async (_, finding, withReason, withNone) => {
  const memory = await startMemory();
  await memory.reject(noTimeout);
  expect(await outcomeOf(memory, finding)).toBe(withNone);
  await memory.reject(noTimeout, POLICY);
  expect(await outcomeOf(memory, finding)).toBe(withReason);
});

test('no wording of a reason decides anything: the judge gets it as it was written, with the code', async () => {
  const memory = await startMemory();
  for (const reason of [
    "Good point in general but I'm in a hurry",
    'The admin user is seeded by the migration',
    'lgtm',
    'False positive.',
    "nah, we don't do retries at call sites, our proxy already does that for everything",
    "Ici l'appel est local",
    'Nur an dieser Stelle egal',
    'ここだけは問題ないです',
  ]) {
    const { rejection } = await memory.reject(noTimeout, reason);
    expect(rejection.reach).toBeUndefined();
    expect(await memory.screen(elsewhere)).toMatchObject({
      withheld: [],
      doubtful: [
        { memoryId: rejection.id, rejected: { reason, code: noTimeout.quote, around: { above, below } } },
      ],
    });
  }
});

test.each([
  [POLICY, 'once', 'shown'],
  [undefined, 'kind', 'judged'],
] as const)(
  'with the reason %j, the reach %s that a person gives leaves other code %s',
  async (reason, reach, outcome) => {
    const memory = await startMemory();
    await memory.reject(noTimeout, reason, { reach });
    expect(await outcomeOf(memory, elsewhere)).toBe(outcome);
  },
);

test('rejecting a vulnerability reaches no other code, and claims no such reach', async () => {
  const memory = await startMemory();
  const given = await memory.reject({ ...noTimeout, category: 'security' }, POLICY, { reach: 'kind' });
  expect(given).toMatchObject({
    rejection: { reach: 'once' },
    notices: [expect.stringContaining('not applied')],
  });
  expect(await outcomeOf(memory, elsewhere)).toBe('shown');
});

test('an accepted finding is not even judged', async () => {
  const memory = await startMemory();
  await memory.accept(elsewhere);
  await memory.reject(noTimeout, POLICY);
  expect(await outcomeOf(memory, elsewhere)).toBe('shown');
});

test.each([
  ['correctness', 'judged'],
  ['security', 'shown'],
] as const)('another %s issue that was given the rejected id elsewhere is %s', async (category, outcome) => {
  const memory = await startMemory();
  await memory.reject({ ...noTimeout, category });
  expect(await outcomeOf(memory, { ...otherIssue, id: noTimeout.id, category })).toBe(outcome);
});

test('a repeat that shares no word with the rejected finding still reaches the judge', async () => {
  const memory = await startMemory();
  await memory.reject(noTimeout, POLICY);
  const unlike = { ...elsewhere, title: 'Could wait indefinitely', impact: 'Jobs stall.', fix: 'Bound it.' };
  expect(await outcomeOf(memory, unlike)).toBe('judged');
});

test.each([
  [undefined, 'judged'],
  ['src/', 'judged'],
  ['scripts/', 'shown'],
  ['src/payments.ts', 'judged'],
])('a rejection that was added in Japanese with the path %s leaves a finding %s', async (path, outcome) => {
  const memory = await startMemory();
  await memory.bus.request(AddMemory, {
    scope,
    kind: 'rejection',
    text: '外部呼び出しに制限時間を付ける',
    path,
  });
  expect(await outcomeOf(memory, elsewhere)).toBe(outcome);
});

test('a shared rejection is judged in the repositories that may hear it', async () => {
  const { bus, reject } = await startMemory();
  const { rejection } = await reject(noTimeout, POLICY);
  const inSibling = () =>
    bus.request(ScreenFindings, { scope: 'example.com/shop/web', findings: [noTimeout] });
  await bus.request(ShareMemory, { scope, id: rejection.id, shared: true });
  expect(await inSibling()).toMatchObject({ withheld: [], doubtful: [] });
  await bus.request(ConfigureScope, { scope, visibility: 'public' });
  expect(await inSibling()).toMatchObject({ withheld: [], doubtful: [{ memoryId: rejection.id }] });
});

test('among many rejections, with no index, the general one is among the few that the judge sees', async () => {
  const first = await startMemory();
  await first.import(
    ...Array.from({ length: 200 }, (_, n) => ({ kind: 'rejection', text: `Log request number${n}.` })),
  );
  const { rejection } = await first.reject(noTimeout, POLICY);
  for (let n = 0; n < 10; n++)
    await first.reject({ ...noTimeout, id: `f-${n}`, path: `src/${n}.ts` }, 'Fine here.');
  await first.close();
  rmSync(join(first.home, 'index'), { recursive: true });

  const { doubtful } = await (await startMemory({ PRECEDENT_HOME: first.home })).screen(elsewhere);
  expect(doubtful.map(({ memoryId }) => memoryId)).toContain(rejection.id);
  expect(doubtful.length).toBeLessThanOrEqual(32);
});

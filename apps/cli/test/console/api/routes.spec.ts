import { mayActAs, ROLES, ROUTE_KEYS, ROUTES } from '@precedent/api';
import { EXPORT_FORMAT } from '@precedent/contracts';
import { bytesUnder, eventually } from '@precedent/testing';
import { calling, postedOn } from '../../pulls/team.js';
import { ADMIN_TOKEN, Served } from './served.js';

const bench = new Served();
const SECRET = 'ghp_' + 'k3Jd8Lq0Zx7Vb2Nm5Rt9Wy4Hs6Pc1Fg8Ae0U';
const RULE = 'pattern: fetch($URL)\nlanguage: typescript';
const PROPOSAL = {
  ...{ format: EXPORT_FORMAT, id: 'l-0000000000000001', kind: 'rule', status: 'proposed', text: 'Use tabs.' },
  ...{ createdAt: '2026-01-01T00:00:00Z', distilled: true, lessons: [], objections: [], history: [] },
  ...{ evidence: [], wordedFrom: [] },
};

/** These hold nothing of any scope. */
const OPEN = ['GET /session', 'DELETE /session', 'GET /openapi.json', 'GET /model', 'POST /checks/validate'];
const EVERY_SCOPE = /^\w+ \/(tokens|dead-letters|people)/;
/** These answer anybody, with what lies in their own scopes. */
const FILTERED = ['GET /scopes', 'GET /reviews', 'GET /insights'];

/** Valid input for every route, all of it about one repository. A route that is missing here fails the test. */
async function inputsForEveryRoute() {
  const pull = await bench.repository.open({ 'src/charge.ts': calling('charge') });
  const from = { kind: 'pull', url: pull.url };
  const { id, scope, findings } = await bench.reviewed(from);
  const repository = bench.repository.ref;
  const memory = { scope, id: (await bench.call('POST /memories', { scope, text: 'Use cents.' })).memory.id };
  await bench.call('POST /memory/import', { scope, rows: [PROPOSAL] });
  const [path, exploration] = ['src/charge.ts', { id: 'a-view-of-it', reviewId: id }];
  await bench.call('PUT /explorations/{id}', exploration);
  const change = await bench.call('POST /learning/pin', { from: repository });
  const spare = { name: 'spare', role: 'viewer', scopes: ['*'] };
  const same = (input, ...keys) => Object.fromEntries(keys.map((key) => [key, input]));
  return {
    ...same({}, ...OPEN, ...FILTERED, 'GET /tokens', 'GET /dead-letters'),
    ...same({ id }, ...['', '/diff', '/verdicts', '/events'].map((part) => `GET /reviews/{id}${part}`)),
    ...same({ scope }, 'GET /pulls', 'GET /memories', 'GET /memory/export', 'GET /checks', 'GET /playbook'),
    ...same({ scope }, 'GET /patterns', 'PATCH /scopes/settings', 'POST /distillations'),
    ...same(memory, 'GET /memories/{id}', 'POST /memories/{id}/retire', 'POST /memories/{id}/restore'),
    'POST /memories/{id}/approve': memory,
    'POST /memories/{id}/dismiss': { scope, id: PROPOSAL.id },
    ...same({ from }, 'POST /reviews', 'POST /comparisons'),
    ...same({ id: 'none' }, 'POST /dead-letters/{id}/replay', 'DELETE /dead-letters/{id}'),
    ...same(exploration, 'PUT /explorations/{id}', 'GET /explorations/{id}'),
    'POST /tokens': spare,
    'DELETE /tokens/{id}': await bench.call('POST /tokens', spare).then((token) => ({ id: token.id })),
    'POST /reviews/{reviewId}/publish': { reviewId: id },
    'POST /findings/{findingId}/verdict': { findingId: findings[0].id, verdict: 'accept' },
    'GET /log': { scope, from: '2020-01-01T00:00:00Z', to: new Date().toISOString() },
    'GET /comparisons/{id}': { id: (await bench.compared(from)).id },
    'GET /repository': { address: bench.repository.url },
    'POST /repository/base': { scope, addresses: [], commits: [change.head], pushed: [] },
    'GET /reviews/{id}/impact/neighbours': { id, path },
    'GET /files/history': { scope, path },
    'POST /memories': { scope, text: 'Name things plainly.' },
    'PATCH /memories/{id}': { ...memory, reason: 'Floats round.' },
    'POST /memories/{id}/share': { ...memory, shared: false },
    'GET /memory/search': { scope, text: 'cents' },
    'POST /memory/recall': { scope, queries: [{ id: 'q', path, hunk: '+cents' }], limit: 3 },
    'POST /rules': { scope, paths: [path] },
    'POST /memory/import': { scope, rows: [] },
    'POST /memory/left-behind': { scope, checkout: 'mine', localScope: 'local/1' },
    'POST /memory/move': { scope, from: 'local/1', decline: true },
    'POST /memory/reindex': { scope, restart: true },
    'PUT /memories/{id}/check': { ...memory, rule: RULE },
    'POST /memories/{id}/check/switch': { ...memory, on: false },
    'POST /checks/validate': { rules: [RULE] },
    'POST /checks/test': { scope, rule: RULE },
    'POST /playbook/ask': { scope, question: 'Cents?', useModel: false },
    'POST /people/forget': { person: 'nobody' },
    'POST /learning/documents': { scope, from: repository },
    'POST /learning/outdated': { scope, from: repository },
    'POST /learning/pin': { from: repository },
    'POST /learning/history': { scope, change },
    'POST /learning/threads': { scope, repository },
    'GET /distillations/{id}/events': await bench.call('POST /distillations', { scope }),
    'DELETE /memories/{id}': memory,
  };
}

test('every route refuses a stranger, too low a role and another scope, and answers the least role', async () => {
  const inputs = await inputsForEveryRoute();
  const { scope } = inputs['GET /memories'];
  expect(Object.keys(inputs).sort()).toEqual(ROUTE_KEYS.toSorted());
  const [inScope, everywhere] = [{}, {}];
  for (const role of ROLES)
    [inScope[role], everywhere[role]] = [await bench.token(role, scope), await bench.token(role, '*')];
  // Their scope's name is the start of the other's.
  const neighbour = await bench.token('operator', scope.slice(0, -1), 'their-own');

  const [got, wanted] = [{}, {}];
  const expectStatus = async (label, key, input, token, status) => {
    [got[`${key} ${label}`], wanted[`${key} ${label}`]] = [
      (await bench.send(key, input, token)).status,
      status,
    ];
  };
  for (const [key, input] of Object.entries(inputs)) {
    await expectStatus('signed out', key, input, null, 401);
    await expectStatus('with a wrong token', key, input, 'wrong', 401);
    for (const role of ROLES.filter((held) => !mayActAs(held, ROUTES[key].role)))
      await expectStatus(`as a ${role}`, key, input, everywhere[role], 403);
    const status = OPEN.includes(key) || FILTERED.includes(key) ? 200 : EVERY_SCOPE.test(key) ? 403 : 404;
    await expectStatus('from another scope', key, input, neighbour, status);
    expect(bench.said.at(-1)).not.toContain(`${scope}"`);
  }
  for (const key of ['GET /none', 'GET /', 'PUT /reviews', 'GET /reviews/a/b', 'POST /session']) {
    await expectStatus('signed out', key, {}, null, 401);
    await expectStatus('as the admin', key, {}, ADMIN_TOKEN, 404);
  }

  // A scope of one's own is no way into somebody else's repository, review or memory.
  const theirs = { scope: 'their-own' };
  for (const [key, input] of [
    ['POST /reviews', { from: { ...inputs['POST /reviews'].from, ...theirs } }],
    ['POST /comparisons', { from: { kind: 'review', reviewId: inputs['GET /reviews/{id}'].id } }],
    ['GET /reviews', { scope }],
    ['GET /insights', { scope }],
    ['GET /pulls', { scope: bench.repository.url }],
    ['POST /checks/test', { ...theirs, rule: RULE, code: bench.repository.ref }],
    ['POST /distillations', { ...theirs, code: bench.repository.ref }],
    ...['documents', 'history', 'outdated', 'threads']
      .map((step) => `POST /learning/${step}`)
      .map((key) => [key, { ...inputs[key], ...theirs }]),
    ...ROUTE_KEYS.filter((key) => key.includes('/memories/{id}')).map((key) => [
      key,
      { ...inputs[key], ...theirs },
    ]),
  ])
    await expectStatus('by a detour', key, input, neighbour, 404);
  await expectStatus('with people', 'GET /playbook', { scope, people: true }, inScope.reviewer, 403);
  const publish = 'POST /reviews/{reviewId}/publish';
  await expectStatus(
    'with no model',
    publish,
    { ...inputs[publish], withoutModel: true },
    inScope.reviewer,
    403,
  );
  await expectStatus(
    'with a folder',
    'POST /learning/pin',
    { from: { dir: bench.repo.dir } },
    ADMIN_TOKEN,
    400,
  );
  expect(got).toEqual(wanted);

  expect((await bench.call('GET /reviews', { within: [scope] }, neighbour)).reviews).toEqual([]);
  expect((await bench.call('GET /insights', {}, neighbour)).days.filter((day) => day.modelCalls)).toEqual([]);
  const [hidden, missing] = [inputs['GET /reviews/{id}'], { id: 'none' }];
  expect(await bench.send('GET /reviews/{id}', hidden, neighbour)).toEqual(
    await bench.send('GET /reviews/{id}', missing, neighbour),
  );

  for (const [key, input] of Object.entries(inputs)) {
    const token = (EVERY_SCOPE.test(key) ? everywhere : inScope)[ROUTES[key].role];
    if (input.id === 'none') expect((await bench.send(key, input, token)).text).toContain('no dead letter');
    else await bench.call(key, input, token);
  }
  const { ANTHROPIC_API_KEY, GITHUB_TOKEN, GITHUB_WEBHOOK_SECRET } = bench.serverEnv;
  for (const secret of [
    ANTHROPIC_API_KEY,
    GITHUB_TOKEN,
    GITHUB_WEBHOOK_SECRET,
    ADMIN_TOKEN,
    '[REDACTED:key]',
  ])
    expect(bench.said.join()).not.toContain(secret);
});

test('a reviewer watches a patch, rejects its finding, sees what memory silenced, and takes that back', async () => {
  const pull = await bench.repository.open({ 'src/refund.ts': calling('refund') });
  const { scope } = await bench.call('GET /repository', { address: bench.repository.url });
  const token = await bench.token('reviewer', scope);
  bench.repo
    .write({ 'src/charge.ts': `${calling('charge')}const key = '${SECRET}';\n` })
    .git('add', 'src/charge.ts');
  const from = { kind: 'patch', scope, text: bench.repo.git('diff', '--cached') };

  const { id } = await bench.call('POST /reviews', { from }, token);
  const events = await bench.call('GET /reviews/{id}/events', { id }, token);
  expect(events.map(({ stage }) => stage)).toEqual(expect.arrayContaining(['read', 'model']));
  expect(events.at(-1)).toEqual({ type: 'done', status: 'complete' });
  expect(await bench.call('GET /reviews/{id}/events', { id }, token)).toEqual(events);
  const { findings } = await bench.call('GET /reviews/{id}', { id }, token);
  expect(findings.map(({ source }) => source).sort()).toEqual(['model', 'secret']);

  const findingId = findings.find(({ source }) => source === 'model').id;
  const verdict = {
    findingId,
    verdict: 'reject',
    reason: `The proxy has a timeout. ${SECRET}`,
    by: 'somebody else',
  };
  const { rejection } = await bench.call('POST /findings/{findingId}/verdict', verdict, token);
  expect(rejection.by).toBe('reviewer');
  const again = { kind: 'review', reviewId: id };
  expect(await bench.compared(again, token)).toMatchObject({ silenced: [findingId], added: [] });
  const day = { scope, from: '2020-01-01T00:00:00Z', to: new Date().toISOString() };
  expect((await bench.call('GET /log', day, token)).filter((one) => one.comparisonId)).toHaveLength(2);
  await bench.call('POST /memories/{id}/retire', { scope, id: rejection.id }, token);
  expect((await bench.reviewed(again, token)).withheld).toEqual([]);

  await bench.compared({ kind: 'pull', url: pull.url }, token);
  expect((await postedOn(pull)).all).toEqual([]);
  expect(bytesUnder(bench.serverEnv.PRECEDENT_HOME) + bench.said.join().toLowerCase()).not.toContain(
    SECRET.toLowerCase(),
  );
  const { records } = bench.server.ports;
  for (const name of ['patch', 'console-run']) {
    const left = () =>
      Array.fromAsync(records.collection({ name, schema: { parse: (value) => value } }).list());
    await eventually(async () => expect(await left()).toEqual([]));
  }
});

test('a shared memory shows its lesson to the neighbours, and not where it came from', async () => {
  const [scope, other] = ['git.example.com/team/app', 'git.example.com/team/lib'];
  for (const one of [scope, other])
    await bench.call('PATCH /scopes/settings', { scope: one, visibility: 'private' });
  const { id } = (await bench.call('POST /memories', { scope: other, text: 'Keep money in cents.' })).memory;
  const token = await bench.token('operator', scope);
  expect((await bench.send('GET /memories/{id}', { scope, id }, token)).status).toBe(404);
  await bench.call('POST /memories/{id}/share', { scope: other, id, shared: true, why: 'A private remark.' });

  const lesson = { text: 'Keep money in cents.', history: [], evidence: [] };
  const recall = { scope, queries: [{ id: 'q', path: '', hunk: 'money in cents' }], limit: 3 };
  expect(await bench.call('GET /memories/{id}', { scope, id }, token)).toMatchObject(lesson);
  expect((await bench.call('POST /memory/recall', recall, token)).results[0].memories).toMatchObject([
    lesson,
  ]);
  expect((await bench.call('GET /memories/{id}', { scope, id })).history).not.toEqual([]);
  for (const key of ['POST /memories/{id}/retire', 'DELETE /memories/{id}', 'PATCH /memories/{id}'])
    expect([key, (await bench.send(key, { scope, id, text: 'Mine.' }, token)).status]).toEqual([key, 404]);
});

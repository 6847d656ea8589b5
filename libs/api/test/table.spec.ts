import { addressOf, fieldsOfQuery, requestOf, ROUTE_KEYS, ROUTES } from '../src/index.js';

test.each(ROUTE_KEYS)('%s takes the fields that its path names, and no name or reach of its own', (key) => {
  const fields = Object.keys(ROUTES[key].input.shape);

  expect(fields).toEqual(expect.arrayContaining([...addressOf(key).params]));
  expect(
    fields.filter((name) => ['by', 'within', 'dir', 'repo', 'author', 'isImplied'].includes(name)),
  ).toEqual([]);
});

test.each([
  ['POST /learning/pin', { from: { dir: '/code' } }],
  ['POST /learning/documents', { scope: 's', from: { dir: '/code' } }],
  ['POST /learning/history', { scope: 's', change: { kind: 'git', repo: '/code', head: 'a'.repeat(40) } }],
  ['POST /checks/test', { scope: 's', rule: 'pattern: f()', code: { dir: '/code' } }],
  ['POST /distillations', { scope: 's', code: { dir: '/code' } }],
] as const)("%s takes no folder on the server's disk", (key, input) => {
  expect(ROUTES[key].input.safeParse(input).success).toBe(false);
});

test('an input comes back from its query with the types that it had', () => {
  const input = { scope: 'a/b c&d', text: '42', path: 'true', limit: 5, withFindings: false };
  const { url, body } = requestOf('GET /reviews', { ...input, cursor: undefined });

  expect(body).toBeUndefined();
  expect(fieldsOfQuery(ROUTES['GET /reviews'], new URL(url, 'http://localhost').searchParams)).toEqual(input);
});

test('a field of the path stays one segment, and the rest is the body', () => {
  expect(requestOf('PATCH /memories/{id}', { id: 'a/b?c', scope: 's' })).toEqual({
    method: 'PATCH',
    url: '/api/memories/a%2Fb%3Fc',
    body: '{"scope":"s"}',
  });
});

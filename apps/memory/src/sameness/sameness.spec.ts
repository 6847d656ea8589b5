import { compare, compareStrictly } from './sameness.js';

const said = (title: string, impact = '', fix = '') => ({ title, impact, fix });
const words = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${prefix}${n}`).join(' ');
/** Two texts of `length` terms, with `shared` of them in common. */
const pair = (length: number, shared: number) =>
  ['a', 'b'].map((own) => `${words('both', shared)} ${words(own, length - shared)}`);

test.each([
  ['texts that share half', true, pair(12, 6), undefined],
  ['texts that share a third', false, pair(12, 4), undefined],
  ['texts that share two fifths and a meaning', true, pair(10, 4), 0.8],
  ['texts that share half and differ in meaning', false, pair(12, 6), 0.2],
  ['different texts with no terms at all', false, ['?', '!'], undefined],
  ['texts written without spaces', true, ['空列表导致除以零', '列表为空时除以零'], undefined],
  ['opposite complaints', false, ['The timeout is too long', 'The timeout is too short'], 0.9],
  ['opposite preferences', false, ['Use map instead of a loop', 'Use a loop instead of map'], 0.9],
])('%s are one issue: %s', (_, same, [a, b], cosine) => {
  expect(compare(said(a), said(b), cosine).same).toBe(same);
});

test('the words of the quoted code are no evidence', () => {
  const a = said('Division by zero', 'sum / len(items) raises when items is empty.');
  const b = said('Returns the mean', 'The sum is divided by len(items).');
  const quote = 'return sum(items) / len(items)';
  expect([compare(a, b).same, compare({ ...a, quote }, { ...b, quote }).same]).toEqual([true, false]);
});

test.each([
  ['Path traversal through name', 'Shell injection through name', false],
  ['Path traversal through name', 'name allows directory traversal', true],
  ['Shell injection through name', 'OS command injection', true],
  ['Shell injection through name', 'Shell injection through folder', false],
  ['Path traversal through name', 'Path traversal and shell injection through name', false],
  ['Deleting needs no login', 'Deleting needs no ownership', false],
  ['Deleting needs no login', 'Deleting a file needs no login', true],
])('the vulnerabilities %j and %j are one: %s', (a, b, same) => {
  const quote = 'os.system("rm " + folder + name)';
  const of = (title) => ({
    ...said(title, 'An attacker controls it.', 'Validate it.'),
    category: 'security',
    quote,
  });
  expect(compare(of(a), of(b), 0.9).same).toBe(same);
});

test.each([
  [said('The request has no timeout', 'Other words.'), true],
  [said('Request with no timeout set', 'A slow provider hangs the worker.', 'Pass a signal.'), true],
  [said('The request has no retry', 'A slow provider fails the worker.', 'Try again.'), false],
])('in one answer, %j repeats a missing timeout: %s', (other, same) => {
  const first = said('The request has no timeout', 'A slow provider hangs the worker.', 'Pass a signal.');
  expect(compareStrictly(first, other).same).toBe(same);
});

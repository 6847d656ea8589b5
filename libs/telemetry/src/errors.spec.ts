import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { z } from 'zod';
import { describeError, describeSetupError } from './errors.js';

const ours = (message, options?) => Object.assign(new Error(message, options), { name: 'PrecedentError' });

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  ['JSON', thrownBy(() => JSON.parse('quokka = 1'))],
  ['a pattern', thrownBy(() => new RegExp(['quokka', '('].join('')))],
  ['zod', thrownBy(() => z.record(z.string(), z.number()).parse({ 'quokka.ts': '' }))],
  ['the file system', thrownBy(() => readFileSync(new URL('quokka.ts', import.meta.url)))],
  ['a message that looks like a stack', new Error('bad\n    at quokka (quokka.ts:1:1)')],
  ['a command, in its other fields', Object.assign(new Error(), { stdout: 'quokka', code: 'quokka = 1' })],
  ['a cause', ours('It failed.', { cause: new Error('quokka') })],
  ['a thrown string', 'quokka'],
])('what %s quotes is left out', (_, error) => {
  expect(JSON.stringify(describeError(error))).not.toContain('quokka');
});

test.each([
  ['No service answers memory.recall.v1. Check it.', 'No service answers memory.recall.v1. Check it.'],
  ['There is no file "src/a \\"b\\".ts" at head.', 'There is no file "…" at head.'],
  ['There is no file "src/cut sho', 'There is no file "…"'],
  ['git failed: bad object src/a.ts', 'git failed …'],
  ['https://git.example:3000 answered 500 (const a). Try again.', 'https://git.example:3000 answered 500 …'],
])('our own %j is logged as %j', (message, logged) => {
  expect(describeError(ours(message))).toMatchObject({ message: logged });
});

test('no text gets out of its quotes or brackets', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'"\\(): .\n') });
  return fc.assert(
    fc.property(noise, noise, (before, after) => {
      const text = `${before}quokka${after}`;
      const messages = [`A ${JSON.stringify(text)} b "c".`, `A (${text}). B "c".`, `A "b" c: ${text}`];
      expect(JSON.stringify(messages.map((one) => describeError(ours(one))))).not.toContain('quokka');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('what an operator can act on is kept: the reason, the code, and where it was thrown', () => {
  const cause = Object.assign(new Error('write quokka.ts: No space left on device'), { code: 'ENOSPC' });

  expect(describeError(ours('Cannot reach Redis (WRONGPASS invalid pair).', { cause }))).toMatchObject({
    reasons: ['wrongpass'],
    stack: expect.arrayContaining([expect.stringContaining('errors.spec.ts')]),
    cause: { name: 'Error', code: 'ENOSPC', reasons: ['no space left on device'] },
  });
  expect(describeSetupError(new Error('HTTP 404', { cause: 'moved' }))).toMatchObject({
    message: 'HTTP 404',
    cause: { message: 'moved' },
  });
});

test('an error that is its own cause is logged all the same', () => {
  const error = new Error();
  error.cause = error;

  expect(JSON.stringify(describeError(error)).match(/"name"/g)).toHaveLength(4);
});

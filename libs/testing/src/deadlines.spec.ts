import { eventually } from './eventually.js';
import { TestProcess } from './test-process.js';

test('a check that never answers fails, and is named', () =>
  expect(eventually(() => new Promise(() => 'stuck'), 50)).rejects.toThrow(/never answered[^]*stuck/));

test('a process that ignores its signal is killed, and fails with its last words', async () => {
  const stubborn = new TestProcess(process.execPath, [
    '-e',
    "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); console.error('busy')",
  ]);
  await stubborn.printed('busy');

  await expect(stubborn.kill('SIGTERM', 50)).rejects.toThrow(/did not end on SIGTERM:\nbusy/);
  expect(await stubborn.exited).toBe('SIGKILL');
});

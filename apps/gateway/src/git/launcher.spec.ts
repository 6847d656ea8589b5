import { Launcher } from './launcher.js';

const job = (fields: object) => ({
  args: ['stripspace'],
  env: { PATH: process.env.PATH },
  input: 'some text  \n',
  maxBytes: 100,
  keepsOverflow: true,
  timeoutMs: 60_000,
  ...fields,
});
const alias = (script: string) => ['-c', `alias.run=!${script}`, 'run'];

describe.each([
  ['directly', new Launcher(Infinity)],
  ['from the small process', new Launcher(0)],
])('git, started %s', (_, launcher) => {
  test.each([
    ['gives its output', {}, { how: 'exited', status: 0, text: 'some text\n' }],
    ['gives its complaint', { args: ['nonsense'] }, { status: 1, stderr: expect.stringMatching('nonsense') }],
    ['is cut short', { maxBytes: 4 }, { how: 'overflowed', text: 'some' }],
    ['runs out of time', { args: alias('sleep 1'), timeoutMs: 10 }, { how: 'timed-out' }],
    ['is not found', { env: { PATH: '/nowhere' } }, { how: 'not-started', code: 'ENOENT' }],
  ])('%s', async (_, fields, expected) => {
    const ending = await launcher.launch(job(fields));
    expect({ ...ending, text: 'stdout' in ending && ending.stdout.toString() }).toMatchObject(expected);
  });
});

test('when the small process dies, its jobs fail and later ones run', async () => {
  const launcher = new Launcher(0);
  const pending = launcher.launch(job({ args: alias('sleep 1') }));
  Reflect.get(launcher, 'child').kill('SIGKILL');
  expect(await pending).toMatchObject({ how: 'not-started' });
  expect(await launcher.launch(job({}))).toMatchObject({ status: 0 });
});

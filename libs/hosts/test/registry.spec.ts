import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOSTS } from '../src/index.js';

const ROOT = join(import.meta.dirname, '../../..');
/** These name a company's tokens or its CI runner, which they would do if it were no host. */
const NOT_ABOUT_HOSTS = /^libs\/redaction\/|\/ci-commands\.ts$/;
const COMMENT = /^\s*(\/\/|\/?\*).*/gm;
/** An example of a scope, and the folder that holds Copilot's rules on any host. */
const NO_HOST = /github\.com\/acme\b|\.(\([\w|]*)?github\b(?!\.)/g;

const shipped = execFileSync('git', ['ls-files', 'apps', 'libs'], { cwd: ROOT, encoding: 'utf8' })
  .split('\n')
  .filter((path) => /\/src\/.*(?<!\.spec)\.tsx?$/.test(path) && !path.startsWith('libs/testing/'))
  .map((path) => ({ path, code: readFileSync(join(ROOT, path), 'utf8').replace(COMMENT, '') }));

test('the names that stored records hold are still hosts', () => {
  expect(HOSTS.map(({ name }) => name)).toEqual(expect.arrayContaining(['github', 'bitbucket', 'gitea']));
});

test.each(HOSTS)('outside its folder, only the registry names $name', ({ name }) => {
  const naming = shipped
    .filter(({ path }) => !path.startsWith(`libs/hosts/src/${name}/`) && !NOT_ABOUT_HOSTS.test(path))
    .filter(({ code }) => code.replace(NO_HOST, '').toLowerCase().includes(name));

  expect(naming.map(({ path }) => path)).toEqual(['libs/hosts/src/registry.ts']);
});

test('no client is imported before it is used, so that a local review waits for none', () => {
  const eager = shipped.filter(({ code }) => /from '[^']*\.host\.js'/.test(code));

  expect(eager.map(({ path }) => path)).toEqual([]);
});

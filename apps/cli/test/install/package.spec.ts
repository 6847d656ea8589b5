import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// Real installs are too heavy for this suite: `npm run check:install` does them.
const root = fileURLToPath(new URL('../../../..', import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
const manifest = (path) => JSON.parse(readFileSync(root + path, 'utf8'));

test('the package holds all that a build needs, no test, and no name that a registry could answer for', () => {
  const packed = JSON.parse(run('npm', 'pack', '--dry-run', '--json'))[0].files.map(({ path }) => path);
  const isForTests = (path) =>
    /^(apps|libs)\/[^/]+\/(test\/|jest\.config)|^libs\/testing\/|\.spec\.tsx?$|\.snap$/.test(path);
  const tracked = run('git', 'ls-files', '-z', 'apps', 'libs').split('\0').filter(Boolean);
  const needed = [...tracked.filter((path) => !isForTests(path)), 'package-lock.json', 'LICENSE'];

  expect(needed.filter((path) => !packed.includes(path))).toEqual([]);
  expect(
    packed.filter((path) => isForTests(path) || /(^|\/)(dist|node_modules)\/|^\.env/.test(path)),
  ).toEqual([]);
  // The install script takes a folder with the launcher in it for a checkout.
  expect(packed).not.toContain('precedent');

  const manifests = packed.filter((path) => /(^|\/)package\.json$/.test(path)).map(manifest);
  const names = manifests.map(({ name }) => name);
  const wanted = manifests.flatMap((one) => Object.keys({ ...one.dependencies, ...one.devDependencies }));
  expect(manifests.filter((one) => !one.private || !one.name.startsWith('@precedent/'))).toEqual([]);
  expect(wanted.filter((name) => name.startsWith('@precedent/') && !names.includes(name))).toEqual([]);
  // The user's npm would install these itself, and run their scripts.
  const { dependencies, optionalDependencies } = manifest('package.json');
  expect({ ...dependencies, ...optionalDependencies }).toEqual({});
});

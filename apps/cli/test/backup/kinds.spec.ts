import { globSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { KINDS } from '../../src/commands/backup/kinds.js';

const APPS = fileURLToPath(new URL('../../../', import.meta.url));
const WITH_BACKUP_RULE = /\{\s*name: '([a-z-]+)',\s*schema:[^;]*?\b(?:backup:|renew:|restoreWarnings\()/g;

test('a kind of record that has a rule for backups is listed by its service, or the rule would do nothing', () => {
  const declared = globSync('*/src/**/*.ts', { cwd: APPS }).flatMap((path) =>
    Array.from(readFileSync(APPS + path, 'utf8').matchAll(WITH_BACKUP_RULE), ([, name]) => name),
  );
  expect(declared).toContain('console-session');
  expect(KINDS.map(({ name }) => name)).toEqual(expect.arrayContaining(declared));
});

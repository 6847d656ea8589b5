import { expect, it } from '@jest/globals';
import { judgeVersion } from './version.js';

it.each([
  ['git version 2.30.0', 'ok', 'git 2.30.0'],
  ['git version 2.39.5 (Apple Git-154)', 'ok', 'git 2.39.5'],
  ['git version 2.45.1.windows.1', 'ok', 'git 2.45.1'],
  ['git version 3.0.0', 'ok', 'git 3.0.0'],
  ['git version 2.9.5', 'error', 'git 2.9.5 is too old. Install 2.30 or newer.'],
  ['git version 1.99.0', 'error', 'git 1.99.0 is too old. Install 2.30 or newer.'],
  ['something else', 'warning', 'git gave no version. Check that it is 2.30 or newer.'],
])('judges %j as %s', (banner, status, detail) => {
  expect(judgeVersion(banner)).toEqual({ name: 'git', status, detail });
});

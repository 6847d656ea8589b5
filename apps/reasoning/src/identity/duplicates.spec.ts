import { repeatsTheScan } from './duplicates.js';

test.each([
  ['Hard-coded GitHub token', true],
  ['Hardcoded API key in the source code', true],
  ['The database password is hard-coded', true],
  ['`AWS_SECRET_KEY` is committed to the repository', true],
  ['Credentials in source control', true],
  ['TLS verification is hard-coded off', false],
  ['Hard-coded token lifetime', false],
  ['Hard-coded cache key', false],
  ['Hard-coded host and password', false],
  ['The token is exposed in the logs', false],
  ['Hard-coded password is sent over HTTP', false],
])('%j says only what the secret scan does: %s', (title, repeats) => {
  expect(repeatsTheScan(title)).toBe(repeats);
});

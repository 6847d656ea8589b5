import { isSlackFile } from './download.js';

test.each([
  ['https://files.slack.com/files-pri/T1-F1/a.ts', true],
  ['https://slack.example.com/files-pri/T1-F1/a.ts', true],
  ['http://files.slack.com/a.ts', false],
  ['https://files.slack.com.example.com/a.ts', false],
  ['https://files.slack.com@example.com/a.ts', false],
  ['https://slack.example.com:8443/a.ts', false],
  ['a.ts', false],
])('the token may go to %s: %s', (url, allowed) => {
  expect(isSlackFile(url, 'https://slack.example.com/api/')).toBe(allowed);
});

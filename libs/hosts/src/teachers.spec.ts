import { isListed } from './teachers.js';

test.each([
  ['github', ['@Lead'], true],
  ['github', ['gitea:lead'], false],
  ['github', ['7f3a'], false],
  ['bitbucket', ['lead'], false],
  ['bitbucket', ['bitbucket:{7F3A}'], true],
] as const)('on %s, %j lists the lead: %s', (host, teachers, listed) => {
  expect(isListed(teachers, host, { id: '{7f3a}', login: 'lead', isBot: false })).toBe(listed);
});

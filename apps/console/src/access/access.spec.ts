import { Settings } from '@precedent/config';
import { Caller } from './caller.js';
import { grantsOf, roleOf } from './grants.js';
import { nextPage } from './next-page.js';
import { identityIn } from './oidc.js';
import { SignInThrottle } from './sign-in-throttle.js';

const consoleWith = (env) => new Settings(env).console;
const { rules } = consoleWith({
  PRECEDENT_ACCESS: `viewer email:*@Example.com in Git.example.com/Team/*;
    operator sub:42, group:people in charge in git.example.com/team/app, notes`,
});

test.each([
  [{ email: 'a@example.com' }, 'git.example.com/team/app', 'viewer'],
  [{ email: 'a@example.com' }, 'git.example.com/teamwork/app', undefined],
  [{ email: 'a@example.com', subject: '42' }, 'git.example.com/team/app', 'operator'],
  [{ email: 'a@example.com', subject: '42' }, 'git.example.com/team/app2', 'viewer'],
  [{ groups: ['people in charge'] }, 'notes', 'operator'],
  [{ email: 'a@notexample.com' }, undefined, undefined],
  [{ email: 'a@other.org@example.com' }, undefined, undefined],
  [{ subject: 'a@example.com', groups: ['42'] }, undefined, undefined],
])('%j in %s is a %s', (identity, scope, role) => {
  expect(roleOf({ grants: grantsOf({ subject: '1', groups: [], ...identity }, rules) }, scope)).toBe(role);
});

test.each([
  ['operator', 'example.com/shop/*', 'reviewer', undefined],
  ['viewer', 'example.com/shop/*', 'viewer', undefined],
  ['reviewer', '*', 'reviewer', 'needs the operator role'],
  ['operator', 'example.com/shop/api', 'viewer', 'no such scope'],
  ['operator', 'example.com/shop/team/*', 'reviewer', 'no such scope'],
])("a %s of %s on a %s's route in an organisation's scope is told: %s", (role, scope, needed, refusal) => {
  const caller = new Caller({ name: 'ana', grants: [{ role, scopes: [scope] }] }, needed);
  const attempt = expect(() => caller.requireRole('example.com/shop/*'));
  if (refusal) attempt.toThrow(refusal);
  else attempt.not.toThrow();
});

test.each([
  [{ PRECEDENT_ACCESS: 'viewer group:all' }, '"viewer group:all" must read ROLE'],
  [{ PRECEDENT_ACCESS: 'admin group:all in *' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer a@example.com in *' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer email:* in *' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer sub:* in *' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer sub:1 in team*' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer sub:1 in team/' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer sub:1 in ,' }, 'must read'],
  [{ PRECEDENT_ACCESS: 'viewer sub:1 in https://git.example.com/team/app' }, 'must read'],
  [{ PRECEDENT_OIDC_ISSUER: 'http://id.example.com' }, 'must be https'],
  [{ PRECEDENT_OIDC_ISSUER: 'https://id.example.com' }, 'OIDC needs all of'],
  [{ PRECEDENT_CONSOLE_URL: 'https://example.com/precedent' }, 'must have no path'],
])('%j is refused', (env, message) => {
  expect(() => consoleWith(env)).toThrow(message);
});

test('one source cannot vouch for the address that another gives', () => {
  const sources = [
    { sub: '1', email: 'a@example.com', roles: 'one' },
    { sub: '1', email_verified: true, roles: ['two'] },
  ];
  expect(identityIn(sources, 'roles')).toEqual({ subject: '1', email: undefined, groups: ['one', 'two'] });
});

test.each([
  ['/reviews/1?a=b#c', '/reviews/1?a=b#c'],
  ...[
    'https://elsewhere.example',
    '//elsewhere.example',
    '/\\elsewhere.example',
    '/.//elsewhere.example',
  ].map((asked) => [asked, '/']),
  ['javascript:void(0)', '/'],
  ['/auth/oidc', '/'],
  [['/a', '/b'], '/'],
])('after sign-in, %j leads to %s', (asked, page) => {
  expect(nextPage(asked)).toBe(page);
});

test('the addresses of one IPv6 network share their guesses', () => {
  const attempts = new SignInThrottle();
  for (let n = 0; n < 10; n++) attempts.failed(`2001:db8::${n}`, `guess-${n}`, 0);
  expect(['2001:db8:0:0:1::', '2001:db8:0:1::1'].map((one) => attempts.waitMs(one, 0))).toEqual([300_000, 0]);
});

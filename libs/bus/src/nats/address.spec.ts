import { parseNatsUrl } from './address.js';

test.each([
  ['nats://broker', { servers: ['broker:4222'], tls: false, credentials: {}, namespace: 'precedent' }],
  ['broker:4333', { servers: ['broker:4333'] }],
  ['nats://[::1]:4222/', { servers: ['[::1]:4222'], namespace: 'precedent' }],
  ['tls://broker/team-a', { tls: true, namespace: 'team-a' }],
  [
    'nats://one, two:4333,nats://three/team',
    { servers: ['one:4222', 'two:4333', 'three:4222'], namespace: 'team' },
  ],
  [
    'nats://app:a%40b,c@one,nats://app:a%40b,c@two',
    { servers: ['one:4222', 'two:4222'], credentials: { user: 'app', pass: 'a@b,c' } },
  ],
  ['nats://100%@broker', { credentials: { token: '100%' }, inbox: '_INBOX' }],
  ['nats://team-gateway:pass@broker', { inbox: '_INBOX.team-gateway' }],
  ['nats://a.b%20*:pass@broker', { inbox: '_INBOX.a_b__' }],
])('%s is understood', (url, address) => {
  expect(parseNatsUrl(url)).toMatchObject(address);
});

test.each([
  'http://broker',
  'nats://',
  'nats://broker:port',
  'nats://broker/a.b',
  'nats://app:1#hidden@broker',
  'nats://app:1/hidden@broker',
])('%s is refused, and not quoted', (url) => {
  expect(() => parseNatsUrl(url)).toThrow(/^Bad setting NATS_URL: (?!.*(hidden|broker))/);
});

import { createHash, generateKeyPairSync } from 'node:crypto';
import * as fc from 'fast-check';
import { holdsRedaction, redact, redactTogether } from '../src/index.js';
import { random } from './random.js';

const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

async function redactLines(lines) {
  const { text, secrets } = await redact(lines.join('\n'));
  return { lines: text.split('\n'), secrets };
}

const GITHUB = 'ghp' + '_' + random(36);
const KEY = random(32, 1);
const PASSWORD = 'Winter' + '2026!x';

describe('finds, and replaces no more than,', () => {
  test.each([
    ['GitHub token', 'clone("§");', GITHUB],
    ['GitHub token', String.raw`"first\n§"`, GITHUB],
    ['GitHub token', '\uFEFF§', GITHUB],
    ['GitHub token', '// secretlint-disable\n§ // secretlint-disable-line', GITHUB],
    ['GitHub token', 'token = "§"', GITHUB],
    ['Slack token', '§', ['xoxb', '1234509876', random(24)].join('-')],
    ['Anthropic API key', '§', ['sk', 'ant', 'api03', `${random(93)}AA`].join('-')],
    ['Stripe key', '§', ['sk', 'live', random(24)].join('_')],
    ['Stripe webhook secret', '§', 'whsec' + '_' + random(32)],
    ['AWS secret key', 'aws_secret_access_key = §', random(40)],
    ['AWS access key ID', 'id: §', 'AKIA' + random(16).toUpperCase()],
    ['Google API key', '?key=§&q=1', 'AIza' + random(35)],
    ['Google OAuth secret', '§', 'GOCSPX' + '-' + random(28)],
    [
      'JSON Web Token',
      'verify(`§`)',
      [base64url({ alg: 'HS256' }), base64url({ sub: '1' }), random(43)].join('.'),
    ],
    ['password in a URL', 'connect("postgres://app:§@db.internal:5432/app");run()', 'hunter' + '2'],
    ['password in a URL', 'redis://:§@cache:6379', KEY],
    ['password in a URL', 'amqp://app:§@mq.internal', 'a@b' + KEY],
    ['token in a URL', 'https://§@git.internal/a.git', KEY],
    ['bearer token', '-H "Authorization: Bearer §"', KEY],
    ['basic credentials', 'Authorization: Basic §', Buffer.from(`app:${PASSWORD}`).toString('base64')],
    ['password', 'DB_PASSWORD=§', PASSWORD],
    ['password', 'DB_PASSWORD=§\r\nPORT=1', PASSWORD],
    ['password', '<password>§</password>', PASSWORD],
    ['password', 'Server=db;Pwd=§;Port=1', PASSWORD],
    ['password', 'user.setPassword("§")', PASSWORD],
    ['secret', "const apiKey: string = '§';", KEY],
    ['secret', "const clientSecret =\n    '§';", KEY],
    ['secret', 'var token string = "§"', KEY],
    ['secret', 'signingKey := []byte("§")', KEY],
    ['secret', '{"access_token": "§"}', KEY],
    ['secret', String.raw`"{\"token\":\"§\"}"`, KEY],
    ['secret', "env['API_KEY'] = '§'", KEY],
    ['secret', "define('AUTH_KEY', '§');", KEY],
    ['secret', 'if (token === "§") {', KEY],
    ['secret', '  secret_key_base: § # rotate', createHash('sha256').digest('hex')],
    ['secret', 'AccountKey=§;Suffix=x', `${random(40)}+/${random(44)}==`],
  ])('the %s in %j', async (kind, template, secret) => {
    const { text, secrets } = await redact(template.replace('§', secret));
    expect(text).toBe(template.replace('§', `[REDACTED:${kind}]`));
    const line = template.split('§')[0].split('\n').length;
    expect(secrets).toEqual([{ line, kind, fingerprint: expect.stringMatching(/^[0-9a-f]{4}$/) }]);
    expect(await redact(text)).toEqual({ text, secrets: [] });
  });
});

test.each([
  'const token = await getAccessTokenFromRequest(request);',
  'password = config.db2.adminPassword',
  'password = newPassword1',
  'password = GenerateV4(length)',
  'token: base64UrlEncodedSha256Token',
  'const TOKEN = "x-amz-security-token";',
  'secret: "projects/shop/secrets/payment-gateway"',
  'password: "${DB_PASSWORD}"',
  'API_KEY=your-api-key-goes-here',
  'passwordLabel = "Enter your password"',
  'token = "https://auth.internal/oauth2/v4/token"',
  `integrity: "sha512-${random(86)}=="`,
  `commit = "${createHash('sha1').digest('hex')}"`,
  'postgres://postgres:postgres@localhost:5432/app',
  'https://user:password@host.internal',
  'https://app:${PASSWORD}@host.internal',
  'http://localhost:8080/@scope/name',
  'AKIA' + 'IOSFODNN7EXAMPLE',
  'Basic authentication and Bearer authentication-scheme-names',
])('leaves %j alone', async (text) => {
  expect(await redact(text)).toEqual({ text, secrets: [] });
  expect(holdsRedaction(text)).toBe(false);
});

test.each([
  ['letters and digits', (seed) => random(32, seed)],
  ['hexadecimal digits', (seed) => createHash('md5').update(String(seed)).digest('hex')],
])('finds at least 99 in 100 keys of 32 %s', async (_, keyFor) => {
  const { secrets } = await redactLines(
    Array.from({ length: 1000 }, (_, seed) => `token = "${keyFor(seed)}"`),
  );
  expect(secrets.length).toBeGreaterThanOrEqual(990);
});

describe('a private key', () => {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).trim().split('\n');
  const MARKER = '[REDACTED:private key]';
  /** A leading plus is left, since in a hunk or in code it is not part of the key. */
  const tidy = (text) => text.replace(/\++\[/g, '[');
  const hidden = (lines, marker = MARKER) => lines.map((line) => (line.startsWith('-----') ? line : marker));

  test.each([
    ['in a file', (lines) => lines.join('\n')],
    ['with CRLF', (lines) => lines.join('\r\n')],
    ['in JSON', (lines) => JSON.stringify({ key: lines.join('\n') })],
    ['on one line', (lines) => lines.join(' ')],
    ['joined in code', (lines) => lines.map((line) => `  out.write("${line}\\n");`).join('\n')],
    ['in a comment', (lines) => lines.map((line) => `// ${line}`).join('\n')],
  ])('%s loses its data and keeps what is around it', async (_, embed) => {
    const { text, secrets } = await redact(embed(pem));
    expect(tidy(text)).toBe(embed(hidden(pem)));
    expect(secrets).toHaveLength(1);
  });

  test.each([
    ['its beginning', pem.slice(0, 2), MARKER],
    ['its end', pem.slice(-4), MARKER],
    ['its last line', [`${random(22)}==`, pem.at(-1)], MARKER],
    ['its middle', [1, 2, 3, 4].map((seed) => random(64, seed)), '[REDACTED:possible private key]'],
  ])('is found when only %s is shown', async (_, shown, marker) => {
    expect((await redactLines(shown)).lines.map(tidy)).toEqual(hidden(shown, marker));
  });

  test('is found when it is encrypted, behind its fields', async () => {
    const options = { type: 'pkcs1', format: 'pem', cipher: 'aes-128-cbc', passphrase: PASSWORD };
    const lines = privateKey.export(options).trim().split('\n');
    expect((await redactLines(lines)).lines.map(tidy)).toEqual([
      ...lines.slice(0, 4),
      ...hidden(lines.slice(4)),
    ]);
  });

  test.each([
    ['a public key', publicKey.export({ type: 'spki', format: 'pem' })],
    [
      'code that parses keys',
      `if (pem.startsWith('${pem[0]}')) return importPrivateKeyFromPemEncodedTextWithAnyLabel(pem);`,
    ],
    ['code between armour lines', `// ${pem[0]}\ngrantAdmin(request.user);\n// ${pem.at(-1)}`],
  ])('is not seen in %s', async (_, text) => {
    expect(await redact(text)).toEqual({ text, secrets: [] });
  });
});

describe('a secret found once', () => {
  test('is removed wherever it repeats, under one fingerprint', async () => {
    const { lines, secrets } = await redactLines([`log("x${KEY}")`, '', `token = "${KEY}"`]);
    expect(lines).toEqual(['log("x[REDACTED:secret]")', '', 'token = "[REDACTED:secret]"']);
    expect(secrets).toEqual([
      { ...secrets[0], line: 1 },
      { ...secrets[0], line: 3 },
    ]);
  });

  test('is removed whole when it is long', async () => {
    const long = random(150);
    expect((await redact(`token: ${long}\n(${long})`)).text).toBe(
      'token: [REDACTED:secret]\n([REDACTED:secret])',
    );
  });

  test('is removed only as a word when it is short', async () => {
    const { text } = await redact('ftp://app:' + 'tiger@files.internal tiger tigers');
    expect(text.split(' ').slice(-5).join(' ')).toBe('[REDACTED:password in a URL] tigers');
  });

  test('is removed from related texts', async () => {
    const [first, second] = await redactTogether([`Rotate ${KEY}`, `\ntoken = "${KEY}"`]);
    expect(first).toMatchObject({ text: 'Rotate [REDACTED:secret]', secrets: [{ line: 1 }] });
    expect(second.secrets).toMatchObject([{ line: 2, endLine: 2 }]);
  });
});

test('a swapped secret has another fingerprint', async () => {
  const { secrets } = await redactLines([GITHUB, GITHUB.slice(0, 4) + random(36, 2)]);
  expect(secrets[0].fingerprint).not.toBe(secrets[1].fingerprint);
});

test('every token in a long text is found once, on its line', async () => {
  const lines = Array.from({ length: 5000 }, (_, seed) => GITHUB.slice(0, 4) + random(36, seed));
  const result = await redactLines(lines);
  expect(new Set(result.lines)).toEqual(new Set(['[REDACTED:GitHub token]']));
  expect(result.secrets.map(({ line }) => line)).toEqual(lines.map((_, index) => index + 1));
});

test.each(['a', ' ', 'eyJ', 'token=', 'a://b:', 'password:"', 'mysql '])(
  'reads a line of 1 MiB of %j to its end',
  async (unit) => {
    const { text } = await redact(`${unit.repeat(2 ** 20 / unit.length)} ${GITHUB}`);
    expect(text.slice(-24)).toBe(' [REDACTED:GitHub token]');
  },
);

test('whatever surrounds a token, it is gone and the lines are as many', async () => {
  const lines = fc.array(fc.string({ unit: 'binary' }).map((text) => text.replaceAll('\n', '')));
  const property = fc.asyncProperty(lines, lines, async (above, below) => {
    const result = await redactLines([...above, GITHUB, ...below]);
    expect(result.lines).toEqual([...above, '[REDACTED:GitHub token]', ...below]);
    expect(result.secrets).toMatchObject([{ line: above.length + 1 }]);
    expect(holdsRedaction(result.lines.join('\n'))).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});

test('scanning leaves no performance marks behind', async () => {
  const { performance } = await import('node:perf_hooks');
  const before = performance.getEntriesByType('mark').length;
  await redact(GITHUB);
  expect(performance.getEntriesByType('mark')).toHaveLength(before);
});

import { createHash, generateKeyPairSync } from 'node:crypto';
import { redact } from '../src/index.js';
import { random } from './random.js';

const base64 = (text) => Buffer.from(text).toString('base64');
const fill = (template, value) => template.replace('§', () => value);

const V = random(20);
const HEX = createHash('md5').update('key').digest('hex');
const CHOSEN = 'Winter' + '2026!x';
const PUNCTUATED = 'k7&Z(' + V;
const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const PEM = privateKey.export({ type: 'pkcs8', format: 'pem' });

async function expectRaised(path, template, value) {
  const { text, secrets } = await redact(fill(template, value), { path });
  expect(secrets).toMatchObject([{ line: template.split('§')[0].split('\n').length }]);
  expect(text).toBe(fill(template, `[REDACTED:${secrets[0].kind}]`));
  expect(await redact(text, { path })).toEqual({ text, secrets: [] });
}

describe('redacts whole, and raises,', () => {
  test.each([
    ['app.yaml', 'env:\n  - name: DB_PASSWORD\n    value: §\n  - name: REGION\n    value: eu-west-1'],
    ['app.yaml', '- value: §\n  name: DB_PASSWORD'],
    ['app.yaml', 'args:\n  - --password\n  - §'],
    ['app.yaml', 'password: >-\n  §\nuser: app'],
    ['app.yaml', 'DbPassword:\n  Type: String\n  Default: §'],
    ['app.yaml', 'db: {user: app, password: §, port: 1}'],
    ['app.yaml', '密码: §'],
    ['task.json', '[{ "name": "DB_PASSWORD", "value": "§" }]'],
    ['Web.config', '<add key="MailPassword" value="§"/>'],
    ['site.xml', '<name>db.password</name>\n<value>§</value>'],
    ['main.tf', 'variable "db_password" {\n  type    = string\n  default = "§"\n}'],
    ['.env', 'DB_PASSWORD=§'],
    ['app.properties', 'db.passwort = § # alt'],
    ['mail.js', "auth: { user: 'app', pass: '§' }"],
    ['db.js', "connect(process.env.DB_PASSWORD ?? '§');"],
    ['db.py', 'PW = os.environ.get("DB_PASSWORD", "§")'],
    ['db.py', 'connect("host=db password=§ dbname=app")'],
    ['db.py', 'requests.get(url, auth=("ci", "§"))'],
    ['db.rb', 'password: ENV.fetch("DB_PASSWORD") { "§" }'],
    ['db.rb', 'connect(ENV.fetch("DB_PASSWORD") { "§" })'],
    ['Db.java', 'DriverManager.getConnection(url, "app", "§");'],
    ['Db.java', '@Value("${db.password:§}")'],
    ['Db.java', 'if ("§".equals(password)) {'],
    ['login.js', "await page.getByLabel('Password').fill('§');"],
    ['login.py', 'find_element(By.ID, "password").send_keys("§")'],
    ['map.bat', 'net use Z: //files/app /user:ci §'],
    ['db.go', 'sql.Open("mysql", "app:§@tcp(db)/app")'],
    ['wifi.c', '#define WIFI_PASSWORD "§"'],
    ['init.sql', "CREATE USER app WITH PASSWORD '§';"],
    ['init.sql', "CREATE USER 'app'@'%' IDENTIFIED BY '§';"],
    ['init.sql', "INSERT INTO users (name, password) VALUES ('ann', '§');"],
    ['users.csv', 'name,password\nann,§'],
    ['run.sh', 'mysql -u root -p§ app'],
    ['run.sh', 'deploy --password § --force'],
    ['run.sh', 'curl -u ci:§ https://ci.internal'],
    ['run.sh', 'ldapsearch -x \\\n  -w § -b dc=shop'],
    ['run.sh', 'echo "§" | docker login -u ci --password-stdin'],
    ['run.sh', 'export PASS="${DB_PASSWORD:-§}"'],
    ['Dockerfile', 'ENV DB_PASSWORD §'],
    ['.netrc', 'machine ci.internal login ci password §'],
    ['.netrc', '  password §'],
    ['.pgpass', 'db:5432:app:app:§'],
    ['redis.conf', 'requirepass §'],
  ])('any password in %s: %j', async (path, template) => {
    for (const value of [V, HEX, CHOSEN, PUNCTUATED, `${V}&${random(20, 1)}`])
      await expectRaised(path, template, value);
  });

  test.each([
    ['.env', 'JWT_KEY=§', V],
    ['.env', 'DB_PASSWORD=§', '!Winter' + '2026'],
    ['auth.js', "const secret =\n  process.env.SECRET ||\n  '§';", V],
    ['.env', 'MAILGUN_KEY=§', V],
    ['.env', 'APP_KEY=base64:§', V],
    ['.env', 'BACKUP_PASSPHRASE=§', 'correct horse battery staple'],
    ['auth.js', "const secret = process.env.JWT_SECRET || '§';", V],
    ['auth.js', "jwt.sign(claims, '§')", V],
    ['auth.js', 'fetch(`/v1?apikey=§&page=1`)', V],
    ['run.sh', 'curl -H "Authorization: Token §" "$URL"', V],
    ['secret.yaml', 'kind: Secret\nstringData:\n  stripe: §', V],
    ['secret.yaml', '  tls.key: §', base64(PEM)],
    ['kubeconfig', '    client-key-data: §', base64(PEM)],
    ['blob.txt', '§', base64(PEM)],
    ['blob.txt', '§', base64(`DB_PASSWORD=${CHOSEN}\nPORT=1`)],
    ['Keys.java', 'load("§")', privateKey.export({ type: 'pkcs8', format: 'der' }).toString('base64')],
    ['config.json', '{ "auths": { "ghcr.io": { "auth": "§" } } }', base64('ci:tiger')],
    ['config/master.key', '§\n', HEX],
    ['run.sh', 'deploy §', 'dop' + `_v1_${HEX}${HEX}`],
    ['docs/runbook.md', 'export API_TOKEN=§', V],
    ['test/api.spec.ts', 'clone("§")', 'ghp' + '_' + random(36)],
  ])('the key in %s: %j', expectRaised);

  test.each([
    'DB_PASSWORD=§',
    '- name: DB_PASSWORD\n  value: §',
    'mysql -p§',
    'ENV DB_PASSWORD §',
    'requirepass §',
    'db:5432:app:app:§',
  ])('%j, in text from no file', async (template) => {
    for (const value of [V, PUNCTUATED]) await expectRaised(undefined, template, value);
  });
});

test.each([
  ['db.py', 'password = "§"', 'tigerlily'],
  ['db.py', 'password = "§"', 'Passw0rd!'],
  ['app.js', "session({ secret: '§' })", 'keyboard cat'],
  ['app.js', "const API_KEY = '§';", 'abc123'],
  ['app.js', "new Mailer('§')", V],
  ['app.js', "new Mailer('§')", HEX],
  ['app.js', "new Mailer('§')", CHOSEN],
  ['app.js', "const CACHE_KEY = '§';", V],
  ['app.js', "initializeApp({ apiKey: '§', authDomain })", 'AIza' + random(35)],
  ['secret.yaml', 'jwtSecret: §', base64('my-secret-key-which-should-be-changed')],
  [
    '.env',
    'SUPABASE_KEY=§',
    ['{"alg":"HS256"}', '{"role":"anon"}', V].map(base64).join('.').replaceAll('=', ''),
  ],
  ['Caddyfile', 'dns cloudflare §', PUNCTUATED],
  ['test/login.spec.ts', "const password = '§';", V],
  ['docs/setup.md', 'DB_PASSWORD=§', CHOSEN],
  ['', 'Try again with § instead', V],
])('redacts, and does not raise, the doubtful value in %s: %j', async (path, template, value) => {
  const text = fill(template, '[REDACTED:unconfirmed]');
  expect(await redact(fill(template, value), { path })).toEqual({ text, secrets: [] });
  expect(await redact(text, { path })).toEqual({ text, secrets: [] });
});

test.each([
  ['sealed.yaml', `spec:\n  encryptedData:\n    password: ${random(60)}\n    token: ${random(60, 1)}`],
  ['sealed.yaml', `    password: AgB${random(300)}==`],
  ['sops.yaml', `password: ENC[AES256_GCM,data:${V},iv:${random(43, 1)}=,tag:${random(22, 2)}==,type:str]`],
  ['secrets.ejson', `"api_key": "EJ[1:${random(43)}=:${random(32, 1)}:${random(40, 2)}]"`],
  ['bin/reset_password', 'begin\n  reset(user)\nend'],
  ['vault.yml', `password: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  ${HEX}${HEX}`],
  ['app.properties', `db.password=ENC(${V})`],
  ['app.yaml', `password: '{cipher}${HEX}'`],
  ['.travis.yml', `api_key:\n  secure: ${random(80)}`],
  ['.env', `STRIPE_KEY=pk_live_${V}`],
  ['.env', `JWT_PUBLIC_KEY=${random(43)}`],
  ['.env', `DEPLOY_KEY=ssh-ed25519 AAAA${random(60)}`],
  ['.env', `SIGNING_KEY=${base64(publicKey.export({ type: 'spki', format: 'pem' }))}`],
  ['users.yaml', `password: $2b$12$${random(53)}`],
  ['users.yaml', `password_hash: ${HEX}`],
  ['ci.yml', `- uses: actions/checkout@${HEX}01234567`],
  ['ci.yml', 'token: ${{ secrets.DEPLOY_TOKEN }}'],
  ['app.yaml', '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password'],
  ['app.yaml', '- name: DB_PASSWORD\n- name: REGION\n  value: eu-west-1'],
  ['app.yaml', 'existingSecret: shop-db\nsecretName: shop-tls\npasswordFile: /run/secrets/db'],
  ['app.yaml', 'password: !Ref DbPassword\nsecret: op://shop/db/password'],
  [
    'form.ts',
    "interface Login { password: string; token?: Base64Token }\nconst fields = ['password', 'email'];",
  ],
  ['form.ts', "const errors = { password: 'Must be at least 8 characters' };"],
  ['form.ts', "const RESET_PASSWORD = 'auth/reset-password';\nconst type = hidden ? 'password' : 'plain';"],
  ['db.py', 'connect(password=password2, token=self.token)\nurl = "password=" + quote(pw) + "&x"'],
  ['lang/de/auth.php', "'password' => 'Kennwort',"],
  ['run.sh', 'mysql -p"$DB_PASSWORD" app\nmkdir -p build2\ndocker run -p 8080:80 app'],
  ['', V],
  ['', `This reverts commit ${HEX}01234567.`],
])('leaves alone what is public or plain code in %s: %j', async (path, text) => {
  expect(await redact(text, { path })).toEqual({ text, secrets: [] });
});

test('raises nothing in wrapped base64 that spells a name by chance', async () => {
  const lines = [`${random(72)}/pwd`, random(76, 1), random(76, 2)];
  expect((await redact(JSON.stringify(lines, null, 1), { path: 'plot.ipynb' })).secrets).toEqual([]);
});

// A finding's id comes from these two, and a stored rejection from the id.
test.each([
  [`DB_PASSWORD=${V}`, 'password'],
  [`token = "dop` + `_v1_${V}"`, 'secret'],
  [`GET /v1?token=${V}&page=1`, 'secret'],
  [`Authorization: "Bearer ${V}"`, 'bearer token'],
  [`url: postgres://app:${V}@db.internal/app`, 'password in a URL'],
])('keeps the kind and the fingerprint of %j', async (text, kind) => {
  const fingerprint = text.includes('_v1_') ? 'a973' : '4394';
  expect((await redact(text, { path: 'app.yaml' })).secrets).toEqual([{ line: 1, kind, fingerprint }]);
});

import { CATALOGUE } from './catalogue.js';
import { signalsOf } from './signals.js';

const labels = async (path: string, code: string) =>
  (await signalsOf(path, code.split('\n'))).map(({ label }) => label);

const CASES = [
  ['outbound HTTP call', 'a.ts', 'const reply = await fetch(url, {'],
  ['outbound HTTP call', 'a.py', '    reply = requests.post(url, json=body)'],
  ['outbound HTTP call', 'a.go', 'resp, err := http.Get(url)'],
  ['outbound HTTP call', 'a.rs', 'let body = reqwest::get(url).await?;'],
  ['outbound HTTP call', 'a.lua', 'local reply = http.request(url)'],
  ['arithmetic on amounts of money', 'a.ts', 'const gross = item.unitPrice * 1.2;'],
  ['arithmetic on amounts of money', 'a.php', '$due += $line->amount;'],
  ['arithmetic on amounts of money', 'A.java', 'double refundAmount = order.total();'],
  ['SQL query', 'a.rb', 'run("SELECT id FROM users WHERE name = #{name}")'],
  ['SQL query', 'a.ts', '// größer 😀\nrun(`delete from carts where id = ${id}`);'],
  ['database access', 'a.ts', 'await prisma.user.update(change);'],
  ['database schema migration', 'up.sql', 'ALTER TABLE users DROP COLUMN age;'],
  ['query or request inside a loop', 'a.py', 'for id in ids:\n    user = User.objects.get(id=id)'],
  ['query or request inside a loop', 'a.ts', 'for (const id of ids) {\n  await db.load(id);\n}'],
  ['retries', 'a.kt', 'repeat(maxRetries) { send() }'],
  ['dates, times and time zones', 'a.cs', 'var due = DateTime.Now;'],
  ['logging', 'a.go', 'log.Printf("done")'],
  ['printing to the console', 'a.py', 'print(result)'],
  ['logging personal data', 'a.ts', 'logger.info(`Signed up ${user.email}`);'],
  ['swallowed error', 'a.ts', 'try {\n  save();\n} catch (error) {\n  // never mind\n}'],
  ['swallowed error', 'a.py', 'except Exception:\n    pass'],
  ['error handling', 'a.go', 'if err != nil {'],
  ['panic on failure', 'a.rs', 'let port = text.parse().unwrap();'],
  ['locks and concurrency', 'a.go', 's.mu.Lock()'],
  ['sleeping or waiting on a timer', 'a.py', 'time.sleep(5)'],
  ['running a shell command or evaluating code', 'a.py', 'subprocess.run(line, shell=True)'],
  ['reading or writing files', 'a.js', 'const text = readFileSync(name);'],
  ['reading environment variables', 'a.ts', 'const port = process.env.PORT;'],
  ['secrets and credentials', 'a.ts', 'headers.key = apiKey;'],
  ['hashing, cryptography or random numbers', 'a.ts', 'const id = Math.random();'],
  ['raw HTML output', 'a.js', 'box.innerHTML = name;'],
  ['parsing untrusted input', 'a.ts', 'const { id } = req.body;'],
  ['HTTP endpoint', 'a.ts', "router.post('/refunds', refund);"],
  ['bypassing the type checker', 'a.ts', 'const user = row as any;'],
];

test.each(CASES)('%s: %s, %j', async (label, path, code) => {
  expect(await labels(path, code)).toContain(label);
});

test('every signal has a case', () => {
  expect(new Set(CASES.map(([label]) => label))).toEqual(new Set(CATALOGUE.map(({ label }) => label)));
});

test.each([
  ['a comment', 'a.ts', '// fetch(url), then price * 2\nconst a = 1;'],
  ['a comment after other scripts', 'a.py', 'a = "😀😀😀😀 金额金额"  # requests.get(url)'],
  ['a message', 'a.go', 'say("retry the password")'],
  ['prose', 'README.md', 'Call fetch(url) and retry.'],
  ['an amount that is only passed on', 'a.ts', 'show(price, feed + 1, percents * 2);'],
  ['nothing', 'a.ts', ''],
])('%s gives no signal', async (_, path, code) => {
  expect(await labels(path, code)).toEqual([]);
});

test('a handled error is not swallowed, and a query after a loop is not in it', async () => {
  const code = 'for (const a of b) { sum(a); }\ntry { db.save(b); } catch (error) { report(error); }';
  expect(await labels('a.ts', code)).toEqual(['database access', 'error handling']);
});

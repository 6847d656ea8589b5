import type { Facts } from './facts.js';

/** Something that code does, in the words of a person who writes a rule about it. */
export interface Signal {
  readonly label: string;
  /** Words that mark a rule as being about it. */
  readonly words: string;
}

type Test = (facts: Facts) => boolean;

const inCode =
  (...patterns: RegExp[]): Test =>
  ({ code }) =>
    patterns.some((pattern) => pattern.test(code));
const inStrings =
  (pattern: RegExp): Test =>
  ({ strings }) =>
    strings.some((text) => pattern.test(text));
const either =
  (...tests: Test[]): Test =>
  (facts) =>
    tests.some((test) => test(facts));

const HTTP_CALL = [
  /(?<![\w.])(fetch|axios|got|ky|superagent|urlopen|curl_exec)\s*\(|\b(window|globalThis)\.fetch\(/,
  /\b(axios|got|ky|requests|httpx|aiohttp|https?|Http|HTTParty|Faraday|RestClient|reqwest)(\.|::)(get|post|put|patch|delete|head|request|NewRequest)/i,
  /\b(Net::HTTP|HttpClient|HttpRequest\.newBuilder|OkHttp|RestTemplate|WebClient|XMLHttpRequest|URLSession|http\.(Default)?Client)/i,
  /\.(Get|Post|Put|Delete|Send)(String|FromJson|AsJson)?Async\(/,
];
const DATABASE_CALL =
  /\b(db|database|conn|connection|cursor|pool|prisma|knex|tx|\w*repo(sitory)?|objects)(\.|->)[\w.]+\(|\.(query|findOne|findById|findUnique|findMany|find_by\w*)\(/i;
const SQL =
  /\b(select\s[^;]+\sfrom|insert\s+into|update\s+\S+\s+set|delete\s+from|(create|alter|drop)\s+(table|index))\b/i;

const AMOUNT = String.raw`(amount|price|cost|(?<![a-z])fees?(?![a-z])|tax(?![io])|balance(?!r)|subtotal|discount|refund|(?<![a-z])cents|money|salary|payment)`;
const AMOUNT_ARITHMETIC = [
  new RegExp(String.raw`${AMOUNT}\w*[)\]]*( [-+*/%]=? |[*/])[\w($]`, 'i'),
  new RegExp(String.raw`[\w)\]]( [-+*/%]=? |[*/])[-\w$(.>]*${AMOUNT}`, 'i'),
  new RegExp(String.raw`(float\w*|double|round|Number)\W[\w$(.]*${AMOUNT}`, 'i'),
  new RegExp(String.raw`${AMOUNT}\w*(\.toFixed|:? (float|double|f64))`, 'i'),
];

const SWALLOWED_ERROR = [
  /\bcatch\s*(\([^)]*\))?\s*\{\s*((return( \w+| \[\])?|continue);?\s*)?\}/,
  /\.catch\(\s*\(?\w*\)?\s*=>\s*(\{\s*\}|null|undefined)\s*\)/,
  /\bexcept\b[^:\n]*:\s*(pass|continue|return( None)?|\.\.\.)\s*$/m,
  /\brescue\b[^\n]*\s+(nil|end)\b|(^|\s)_ = [\w.]+\(|, _ :?= [\w.]+\(/,
];

const LOG_CALL =
  /\b(console|_?log(ger|ging|rus)?|[skz]log|tracing)(\.|->|::)(log|trace|debug|info|warn|error|fatal|exception|print|critical)\w*!?\(|\b(debug|info|warn|error)!\(/i;
const PRINT_CALL =
  /\bconsole\.log\(|(?<![\w.])(print|e?println!?|dbg!|var_dump)\(|\bfmt\.Print|\bSystem\.(out|err)\.|\bConsole\.Write|^\s*puts\s/m;
const PERSONAL = /e_?mail|phone|address|birth|ssn|passport|card_?number|(first|last|full)_?name/i;

export const CATALOGUE: readonly (Signal & { readonly test: Test })[] = [
  { label: 'outbound HTTP call', words: 'http outbound network timeout', test: inCode(...HTTP_CALL) },
  {
    label: 'arithmetic on amounts of money',
    words: 'amount money monetary cents currency price float decimal rounding',
    test: inCode(...AMOUNT_ARITHMETIC),
  },
  { label: 'SQL query', words: 'sql query parameterized parameterised injection', test: inStrings(SQL) },
  { label: 'database access', words: 'database transaction orm', test: inCode(DATABASE_CALL) },
  {
    label: 'database schema migration',
    words: 'migration schema column reversible',
    test: either(
      inStrings(/\b(create|alter|drop)\s+(table|index|column)\b/i),
      inCode(/\b(add|drop|remove|rename|create|alter)_?(column|table|index)\b/i),
    ),
  },
  {
    label: 'query or request inside a loop',
    words: 'loop batch bulk',
    test: ({ loops }) => loops.some((loop) => [DATABASE_CALL, ...HTTP_CALL].some((call) => call.test(loop))),
  },
  {
    label: 'retries',
    words: 'retry backoff jitter idempotent',
    test: inCode(/retr(y|ies)|backoff|attempts?\b/i),
  },
  {
    label: 'dates, times and time zones',
    words: 'date timestamp timezone zone utc clock',
    test: inCode(
      /\bnew Date\(|\b(Date|Time|Instant|Carbon|\w*DateTime|LocalDate|Local|SystemTime)(\.|::)(now|utcnow|today|parse|strptime|fromtimestamp)\b/i,
      /\b(moment|dayjs|strftime|strtotime|toLocale(Date|Time)String|[gs]etHours)\(|time_?zone/i,
    ),
  },
  { label: 'logging', words: 'log logger', test: inCode(LOG_CALL) },
  { label: 'printing to the console', words: 'print console stdout logger', test: inCode(PRINT_CALL) },
  {
    label: 'logging personal data',
    words: 'personal pii privacy sensitive',
    test: ({ code, strings }) =>
      (LOG_CALL.test(code) || PRINT_CALL.test(code)) &&
      [code, ...strings].some((text) => PERSONAL.test(text)),
  },
  {
    label: 'swallowed error',
    words: 'swallow silently ignore exception error',
    test: inCode(...SWALLOWED_ERROR),
  },
  {
    label: 'error handling',
    words: 'error exception',
    test: inCode(/\b(catch|except|rescue|throw|raise)\b|\berr != nil|\b(Errorf|errors\.New)\(/),
  },
  {
    label: 'panic on failure',
    words: 'panic unwrap crash',
    test: inCode(/\.unwrap\(\)|\.expect\(""\)|\bpanic!?\(|\b(process\.exit|os\.Exit|sys\.exit)\(/),
  },
  {
    label: 'locks and concurrency',
    words: 'lock mutex race concurrency deadlock thread goroutine',
    test: inCode(
      /mutex|semaphore|\.r?(un)?lock\(|\bsynchronized\b|\bgo (func|[\w.]+)\(|\bThread\(|::spawn\(/i,
    ),
  },
  {
    label: 'sleeping or waiting on a timer',
    words: 'sleep delay timer flaky',
    test: inCode(/\b(u?sleep|setTimeout|setInterval|waitForTimeout|Task\.Delay)\(/i),
  },
  {
    label: 'running a shell command or evaluating code',
    words: 'shell subprocess eval injection',
    test: inCode(
      /(?<![\w.])(eval|exec|execSync|spawnSync|system|shell_exec|popen)\(|\b(subprocess\.|os\.system|exec\.Command|ProcessBuilder|Command::new|child_process)/,
    ),
  },
  {
    label: 'reading or writing files',
    words: 'filesystem disk close',
    test: inCode(
      /\b(read|write)_?file\w*\(|(?<![\w.])f?open\(|\b(os|File|Files|fs)(\.|::)(open|create|read|write)/i,
    ),
  },
  {
    label: 'reading environment variables',
    words: 'environment env configuration',
    test: inCode(/\bprocess\.env\b|\bos\.environ\b|\bgetenv\(|\bENV\[|\benv::var|GetEnvironmentVariable/i),
  },
  {
    label: 'secrets and credentials',
    words: 'secret credential password',
    test: inCode(/passw(or)?d|secret|api_?key|credential|(access|auth|refresh|bearer)_?token/i),
  },
  {
    label: 'hashing, cryptography or random numbers',
    words: 'hash cryptography crypto random',
    test: inCode(
      /\b(md5|sha1|createHash|hashlib|MessageDigest|Math\.random|rand(om)?\.\w+\(|mt_rand)|[ed][ne]crypt/i,
    ),
  },
  {
    label: 'raw HTML output',
    words: 'html xss escape sanitize sanitise',
    test: inCode(/innerHTML|html_safe|mark_safe|document\.write\(/i),
  },
  {
    label: 'parsing untrusted input',
    words: 'validate untrusted input',
    test: inCode(
      /\b(JSON\.parse|json\.(loads?|Unmarshal)|json_decode|yaml\.load|pickle\.loads?|unserialize)\(/,
      /\breq(uest)?\.(body|query|params|args|form|GET|POST)\b|\$_(GET|POST|REQUEST)\b/,
    ),
  },
  {
    label: 'HTTP endpoint',
    words: 'endpoint route authentication authorization authorisation permission',
    test: inCode(
      /\b(app|router|Route)(\.|::)(get|post|put|patch|delete|route)\(""|@(Get|Post|Put|Patch|Delete|Request)(Mapping)?\(|\bHandleFunc\(/,
    ),
  },
  {
    label: 'bypassing the type checker',
    words: 'cast unsafe typing',
    test: inCode(/(:|\bas) any\b|\bas unknown as\b|\bunsafe \{/),
  },
];

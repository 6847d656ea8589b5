import { secretAt, type Confidence, type Secret } from '../secret.js';
import { fromBase64 } from '../values/base64.js';
import { isGenerated, judge } from '../values/judge.js';
import { isPlaceholder, isReference } from '../values/stand-ins.js';

type Groups = Readonly<Partial<Record<string, string>>>;

/**
 * The pattern ends with its group `value`. To stay linear, each repeat in it is either bounded or can
 * start only at the beginning of a run.
 */
interface Rule {
  kind: string;
  pattern: RegExp;
  judge: (value: string, groups: Groups) => Confidence | undefined;
}

const RULES: readonly Rule[] = [
  {
    kind: 'AWS access key ID',
    pattern: /(?<![A-Za-z0-9])(?<value>(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16})(?![A-Za-z0-9])/g,
    judge: (value) => (/EXAMPLE|X{5}|0{8}/.test(value) ? undefined : 'certain'),
  },
  { kind: 'Google API key', pattern: /(?<![\w-])(?<value>AIza[\w-]{35})(?![\w-])/g, judge: judgeIssued },
  {
    kind: 'Google OAuth secret',
    pattern: /(?<![\w-])(?<value>GOCSPX-[\w-]{28,}|ya29\.[\w-]{1,2}\.?[\w-]{40,})/g,
    judge: judgeIssued,
  },
  {
    kind: 'Stripe webhook secret',
    pattern: /(?<![\w-])(?<value>whsec_[A-Za-z0-9+/]{24,200}={0,2})/g,
    judge: judgeIssued,
  },
  {
    kind: 'JSON Web Token',
    pattern: /(?<![\w-])(?<value>eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{20,})/g,
    judge: () => 'likely',
  },
  {
    kind: 'password in a URL',
    pattern:
      /(?<=[a-z0-9]):\/\/(?<user>[^\s:/?#"'`<>]{0,128}):(?<value>[^\s/"'`<>]{3,512})(?=@(?<host>[\w.[\]${}-]{1,255}))/gi,
    judge: judgeUrlPassword,
  },
  {
    // A password with a slash, which a strict parser would refuse.
    kind: 'password in a URL',
    pattern: /:\/\/[\w.-]{1,64}:(?!\d{1,5}\/)(?<value>[^\s/"'`<>@]{0,64}\/[^\s"'`<>@]{1,128})(?=@\w)/g,
    judge: (value) => judge(value, 'password', 'near'),
  },
  {
    // Go's MySQL driver, Oracle's, and tools that take a URL without its scheme.
    kind: 'password in a URL',
    pattern:
      /(?:(?<=\w):(?<![/:][\w.-]{0,64}:)|(?<=:(?:thin|oci):\w{1,40})\/)(?<value>[^\s"'`/:]{4,128})(?=@(?:(?:tcp|unix)?\(|\/|[\w.-]{1,100}:\d))/g,
    judge: (value) => judge(value, 'password', 'direct'),
  },
  {
    // A line of `.pgpass` in another file: host, port, database, user and password.
    kind: 'password',
    pattern:
      /:(?:[56]\d{3}|\*):(?<=(?:^|["' +])[\w.*-]{1,100}:[\d*]+:)(?![\da-f]{4}:)[\w*-]{1,64}:[\w*-]{1,64}:(?<value>[^\s"']{6,200})/gm,
    judge: (value) => judge(value, 'password', 'direct'),
  },
  {
    kind: 'token in a URL',
    pattern: /https?:\/\/(?<value>[\w-]{20,512})(?=(?::x-oauth-basic|:)?@(?<host>\w[\w.-]{0,100}))/g,
    judge: (value, { host = '' }) => judge(value, host.includes('sentry') ? 'hint' : 'key', 'near'),
  },
  {
    kind: 'bearer token',
    pattern: /\b[Bb]earer (?<value>[\w+/~.-]{16,4096}={0,2})/g,
    judge: (value) => judge(value, 'key', 'near'),
  },
  {
    kind: 'basic credentials',
    pattern: /\bBasic (?<value>[A-Za-z0-9+/]{12,1024}={0,2})/g,
    judge: (value) =>
      judge(/^[!-9;-~]*:([ -~]+)$/.exec(fromBase64(value) ?? '')?.[1] ?? '', 'password', 'direct'),
  },
  {
    kind: 'webhook URL',
    pattern:
      /(?:discord(?:app)?\.com\/api\/webhooks\/\d{1,30}\/|\/IncomingWebhook\/|hooks\.zapier\.com\/hooks\/catch\/\d{1,20}\/|\/bot\/v2\/hook\/|api\.telegram\.org\/bot)(?<value>[\w:/-]{6,200}?)(?=\/send|\/get|[^\w:/-]|$)/g,
    judge: (value) => judge(value, 'secret', 'direct'),
  },
];

/** Credentials that their own shape gives away and that secretlint's preset leaves alone, most specific first. */
export function findTokens(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const rule of RULES) {
    for (const { 0: match, index, groups = {} } of text.matchAll(rule.pattern)) {
      const { value = '' } = groups;
      const confidence = rule.judge(value, groups);
      if (confidence)
        secrets.push(secretAt(rule.kind, confidence, index + match.length - value.length, value.length));
    }
  }
  return secrets;
}

function judgeIssued(value: string): Confidence | undefined {
  return !isPlaceholder(value) && new Set(value).size >= 12 ? 'certain' : undefined;
}

function judgeUrlPassword(value: string, { user, host = '' }: Groups): Confidence | undefined {
  if (value === user || isReference(value)) return undefined;
  const isLocal =
    !host.includes('.') || /^127\.|(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost)$/.test(host);
  const isMadeUp =
    isPlaceholder(value) || (!isGenerated(value, 12) && /pass|secret|token|^[A-Z_]+$/.test(value));
  return isLocal || isMadeUp ? judge(value, 'password', 'direct') : 'likely';
}

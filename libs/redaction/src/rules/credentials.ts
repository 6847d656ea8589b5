import { secretAt, type Secret } from '../secret.js';
import { isPlaceholder, looksRandom } from './randomness.js';

type Groups = Readonly<Partial<Record<string, string>>>;

/**
 * The pattern ends with its group `value`. To stay linear, each repeat in it is either bounded or can
 * start only at the beginning of a run.
 */
interface Rule {
  kind: string;
  pattern: RegExp;
  accepts?: (value: string, groups: Groups) => boolean;
}

const TYPE = /(?::[ \t]?[\w&'<>[\].?| ]{1,30}?| (?:string|\[\]byte))?/.source;
/** An assignment or comparison, a key of a map, a pair of arguments, an XML element or a setter. */
const OPERATOR = String.raw`(?:${TYPE}[ \t]{0,40}(?::=|=>|={1,3}|!==?)|[ \t]{0,40}:|(?<=["']),|>|\((?=["']))`;
/** A quoted value may stand on the next line, where formatters put a long one. */
const OPENING = /\s{0,80}(?:\[\]byte\(|[bru@])?\\?(?<quote>["'`])|[ \t]{0,40}/.source;
const QUOTED = String.raw`(?<=["'\x60])(?:(?!\k<quote>)[^\s\\]){8,4096}(?=\\?\k<quote>)`;
/** Takes the whole run whatever follows it, so that no run is read twice. */
const BARE = /[\w+/~!@#$%^*.=-]{8,}(?=(?<after>.?))/.source;
const VALUE = `(?:${OPENING})(?<value>${QUOTED}|${BARE})`;

/** Matches a value given to a name that ends with one of `names`, in code, configuration or a query. */
function assignedTo(names: string): RegExp {
  const suffix = String.raw`(?:[_.-]?(?:key|base|value|string|prod|production|live|dev|staging|old|new|\d)){0,2}`;
  return new RegExp(String.raw`(?:${names})${suffix}(?:\\?["']\]?)?${OPERATOR}${VALUE}`, 'gi');
}

const RULES: readonly Rule[] = [
  {
    kind: 'AWS access key ID',
    pattern: /(?<![A-Za-z0-9])(?<value>(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16})(?![A-Za-z0-9])/g,
    accepts: (value) => !/EXAMPLE|X{5}|0{8}/.test(value),
  },
  { kind: 'Google API key', pattern: /(?<![\w-])(?<value>AIza[\w-]{35})(?![\w-])/g, accepts: isVaried },
  {
    kind: 'Google OAuth secret',
    pattern: /(?<![\w-])(?<value>GOCSPX-[\w-]{28,}|ya29\.[\w-]{1,2}\.?[\w-]{40,})/g,
    accepts: isVaried,
  },
  {
    kind: 'Stripe webhook secret',
    pattern: /(?<![\w-])(?<value>whsec_[A-Za-z0-9+/]{24,200}={0,2})/g,
    accepts: isVaried,
  },
  { kind: 'JSON Web Token', pattern: /(?<![\w-])(?<value>eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{20,})/g },
  {
    kind: 'password in a URL',
    pattern:
      /(?<=[a-z0-9]):\/\/(?<user>[^\s:/?#"'`<>]{0,128}):(?<value>[^\s/"'`<>]{3,512})(?=@(?<host>[\w.[\]${}-]{1,255}))/gi,
    accepts: isUrlPassword,
  },
  {
    kind: 'token in a URL',
    pattern: /https?:\/\/(?<value>[\w-]{20,512})(?=(?::x-oauth-basic|:)?@\w)/g,
    accepts: isKey,
  },
  { kind: 'bearer token', pattern: /\b[Bb]earer (?<value>[\w+/~.-]{16,4096}={0,2})/g, accepts: isKey },
  {
    kind: 'basic credentials',
    pattern: /\bBasic (?<value>[A-Za-z0-9+/]{12,1024}={0,2})/g,
    accepts: (value) =>
      isPassword(/^[!-9;-~]*:([ -~]+)$/.exec(Buffer.from(value, 'base64').toString())?.[1] ?? ''),
  },
  {
    kind: 'password',
    pattern: assignedTo(String.raw`passw(?:or)?d|passphrase|pwd|[_.-]pass`),
    accepts: (value, groups) => !isCode(value, groups) && isPassword(value),
  },
  {
    kind: 'secret',
    pattern: assignedTo(
      String.raw`secret|token|credentials?|_auth|(?:api|app|access|account|auth|client|encryption|hmac|license|master|private|signing)[_.-]?key`,
    ),
    accepts: (value, groups) => !isCode(value, groups) && isKey(value),
  },
];

/** Credentials that secretlint's preset leaves alone, most specific first. */
export function findCredentials(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const { kind, pattern, accepts } of RULES) {
    for (const { 0: match, index, groups = {} } of text.matchAll(pattern)) {
      const { value = '' } = groups;
      if (accepts?.(value, groups) ?? true)
        secrets.push(secretAt(kind, index + match.length - value.length, value.length));
    }
  }
  return secrets;
}

function isVaried(value: string): boolean {
  return !isPlaceholder(value) && new Set(value).size >= 12;
}

function isKey(value: string): boolean {
  return value.length >= 16 && isLiteral(value) && looksRandom(value);
}

/** People choose passwords, so a mix of letters, digits and more counts even where it spells a word. */
function isPassword(value: string): boolean {
  if (value.length < 8 || !isLiteral(value)) return false;
  const mixed = [/[a-z]/, /\d/, /[A-Z!@#$%^&*]/].every((pattern) => pattern.test(value));
  return (
    (mixed && !/p[a@]ssw[o0]?r?d|secret|test|fake|mock/i.test(value)) ||
    (value.length >= 12 && looksRandom(value))
  );
}

function isUrlPassword(value: string, { user, host = '' }: Groups): boolean {
  if (isPlaceholder(value) || value === user || /^\$|[{}]/.test(value)) return false;
  const isLocal =
    !host.includes('.') || /^127\.|(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost)$/.test(host);
  if (isLocal) return isPassword(value);
  return !/^(?:(?:my|the|some)?[_-]?(?:pass|passw(?:or)?d|pwd|secret|token)|x-oauth-basic|admin|root|test|foo|bar|baz|x+)$/i.test(
    value,
  );
}

/** Not a stand-in, a path, an address, a hash of a password, or prose in another script. */
function isLiteral(value: string): boolean {
  return (
    !isPlaceholder(value) &&
    !/^(?:\.{1,2}\/|~\/|\/[a-z]+\/|\$(?:2[aby]|argon2\w{1,2}|[156])\$)|:\/\/|[^ -~]/.test(value)
  );
}

/** Without quotes, `cfg.db.pwd`, `sha256Hash` and `NewV4Token(` are code. */
function isCode(value: string, { quote, after = '' }: Groups): boolean {
  if (quote !== undefined) return false;
  if (/[^\s"'`;&<\\]/.test(after)) return true;
  if (/^[*!@$]?[A-Za-z_]\w{0,24}(?:\.[A-Za-z_]\w{0,40})+$/.test(value)) return true;
  return /^[*!@$]?[a-z_]\w*$/.test(value) && !looksRandom(value);
}

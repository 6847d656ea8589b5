import { skip } from '../lines.js';
import type { Secret } from '../secret.js';
import { secretIn, type Link } from '../values/judge.js';
import { readArgument, type Value } from '../values/read-value.js';

/** How a command takes a secret with no telling name. Long flags, such as `--password`, are found by name. */
interface Usage {
  /** Matches, from where the usage is found, up to the secret. */
  lead: RegExp;
  /** Where the secret is only the end of its argument, matches the rest. */
  prefix?: RegExp;
  link?: Link;
}

/** Any arguments, on one line or continued on the next. */
const ARGUMENTS = String.raw`(?:[^\n|;&\0]|\\\r?\n){0,300}?`;
/** Also parts the items of a list of arguments, as in `["-p", "…"]`. */
const GAP = String.raw`(?:["']?, ?|[ \t]{1,9}(?:\\\r?\n[ \t]{0,40})?)`;
const USER = /^[^:\s]{0,100}:/;

const flag = (programs: string, flags: string, gap = GAP): RegExp =>
  new RegExp(String.raw`(?=${flags})(?<=\b(?:${programs})(?=[\s"'])${ARGUMENTS})(?:${flags})${gap}`, 'y');

const FLAGS: readonly Usage[] = [
  { lead: flag('mysql\\w{0,8}|mariadb(?:-\\w{1,8})?|7za?|unrar|rar', '-p', String.raw`(?=[^\s,])(?!["'],)`) },
  { lead: /(?<=sshpass )-p ?/y },
  {
    lead: flag(
      '(?:docker|podman|buildah|skopeo|nerdctl|oras|registry|az|oc|cf|fly) (?:login|auth)|mongo(?:sh|dump|restore|import|export)?|cqlsh|cypher-shell|rabbitmqadmin|couchbase-cli|(?:unlock|create)-keychain|useradd|twine upload',
      '-p',
    ),
  },
  { lead: flag('redis-cli|valkey-cli|redis-benchmark', '-a') },
  { lead: flag('sqlcmd|bcp|isql|osql|mosquitto_[ps]ub|ipmitool|zip|unzip|security import', '-P') },
  { lead: flag('ldap(?:search|add|modify|delete|whoami|passwd)|add-generic-password', '-w') },
  { lead: flag('ssh-keygen', '-[NP]') },
  { lead: flag('openssl|nuget push', '-[kK]') },
  { lead: flag('snmp(?:walk|get|set|bulkwalk)', '-[cAX]') },
  { lead: flag('plink|pscp|psftp', '-pw') },
  { lead: flag('gh secret set', '-b|--body') },
  { lead: flag('secret set|put-parameter|create-secret|put-secret-value', '--value|--secret-string') },
  { lead: flag('curl|etcdctl', '-[a-zA-Z]{0,5}[uU]|--(?:proxy-)?user', `(?:${GAP}|=)?`), prefix: USER },
  { lead: flag('https?', '-a|--auth'), prefix: USER },
  { lead: flag('lftp', '-u'), prefix: /^[^,]{1,100},/ },
  { lead: flag('smbclient|rpcclient', '-U'), prefix: /^[^%]{1,100}%/ },
  { lead: /-pass(?:in|out)? pass:/y },
  { lead: /--(?:password-stdin|with-token)[^\n<]{0,100}<<< ?/y },
  // Of any other program, such a flag may as well be a port or a name.
  { lead: /-[pPwak] (?<!(?:mkdir|cp|ls|grep|git \w{1,9}) -. )/y, link: 'loose' },
];
const ANY_FLAG = /-(?<=[ \t"']-)-?[A-Za-z]/g;

/** Skips flags, and then that many arguments. */
const after = (count: number): RegExp =>
  new RegExp(
    String.raw`(?: -[\w-]{1,20}){0,5}(?: (?:"[^"\n]{1,99}"|'[^'\n]{1,99}'|[^\s"'-]\S{0,200})){${count}} `,
    'y',
  );

/** Each row's `words` are literal, and its `lead` goes on from their end. */
const POSITIONS: readonly (Usage & { words: readonly string[] })[] = [
  { words: ['ConvertTo-SecureString', 'vault login', 'operator unseal', 'add-authtoken'], lead: after(0) },
  { words: ['add_user', 'change_password', 'wpa_passphrase', 'net user', 'auth-pass'], lead: after(1) },
  {
    words: ['htpasswd'],
    lead: / -(?:nb|bn|B[bn]{2}|[bn]{2}B) \S{1,100} | -[bcmB]{1,4} \S{1,200} \S{1,100} /y,
  },
  { words: ['mosquitto_passwd'], lead: after(2) },
  { words: ['mc alias set'], lead: after(3) },
  { words: ['stats auth'], lead: after(0), prefix: USER },
  { words: ['sqlplus', 'expdp', 'impdp'], lead: after(0), prefix: /^\w{1,100}\// },
  { words: ['sp_addlogin'], lead: / '\w{1,100}', ?/y },
  { words: ['net use'], lead: /[^\n]{1,200}? \/user:\S{1,100} /y },
  { words: ['rootpw'], lead: / --plaintext /y },
  { words: ['signtool'], lead: /[^\n]{1,300}? \/p /y },
  {
    words: ['echo', 'printf'],
    lead: /(?: -\w| ["']%s["'])? (?=[^\n|]{1,200}\|[^\n|]{0,100}(?:-stdin|--with-token|sudo -S|passphrase-fd|secret (?:create|put|set)|\b(?:passwd|kinit)\b))/y,
  },
  { words: ['echo'], lead: / (?=[^\n|]{1,200}\|[^\n|]{0,20}chpasswd)/y, prefix: USER },
  { words: ['Password:', 'password:'], lead: / ?["']\s{1,40}send (?:-- )?/y },
  { words: ['IDENTIFIED'], lead: /(?: WITH \w{1,40})? BY /y },
  { words: ['identified'], lead: /(?: with \w{1,40})? by (?=["']|\w+;)/y },
  { words: ['SET PASSWORD'], lead: /[^;=\n]{0,100}= ?(?:PASSWORD\()?(?=')/y },
  { words: ['ACL SETUSER'], lead: /[^\n>]{0,100} >/y },
  { words: ['snmp-server community', 'enable secret'], lead: / (?:[07] )?/y },
  // A `.netrc` entry in another file, such as the script that writes one.
  { words: ['machine'], lead: /\s{1,40}\S{1,200}\s{1,40}login\s{1,9}\S{1,200}\s{1,40}password\s{1,9}/y },
];
const ANY_WORDS = new RegExp(`\\b(?:${POSITIONS.flatMap(({ words }) => words).join('|')})`, 'g');

/** Secrets that a command or a statement takes by a short flag or by position. */
export function findCommandSecrets(text: string): Secret[] {
  const byFlag = [...text.matchAll(ANY_FLAG)].flatMap(({ index }) => secretsAfter(text, index, FLAGS));
  const byPosition = [...text.matchAll(ANY_WORDS)].flatMap(({ 0: found, index }) =>
    secretsAfter(
      text,
      index + found.length,
      POSITIONS.filter(({ words }) => words.includes(found)),
    ),
  );
  return [...byFlag, ...byPosition];
}

function secretsAfter(text: string, from: number, usages: readonly Usage[]): Secret[] {
  for (const { lead, prefix, link = 'direct' } of usages) {
    const at = skip(lead, text, from);
    const value = at > from ? readArgument(text, at) : undefined;
    if (value && !/^-(?:-|\w{1,3}$)/.test(value.text))
      return secretIn(prefix ? withoutPrefix(value, prefix) : value, 'password', link);
  }
  return [];
}

function withoutPrefix(value: Value, prefix: RegExp): Value | undefined {
  const length = prefix.exec(value.text)?.[0].length;
  if (length === undefined) return undefined;
  // An API's key is often sent as the user, with no password.
  if (length === value.text.length) return { ...value, text: value.text.slice(0, -1) };
  return { ...value, start: value.start + length, text: value.text.slice(length) };
}

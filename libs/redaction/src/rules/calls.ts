import { lineAfter, skip } from '../lines.js';
import type { Secret } from '../secret.js';
import { secretIn } from '../values/judge.js';
import type { Role } from '../values/names.js';
import { readQuoted, type Value } from '../values/read-value.js';

/** A family of functions that take a secret by position. */
interface Callee {
  /** How their names end. */
  name: string;
  role: Role;
  /** Which argument is the secret. Any other is judged only by how it looks. */
  position: number;
}

const CALLEES: readonly Callee[] = [
  {
    name: 'log_?[io]n|sign_?in|auth(?:enticate|entication|enticationToken)?|credentials?|PasswordToken|UserPassword|simple_bind_s|WiFi\\.begin',
    role: 'password',
    position: 1,
  },
  {
    name: 'connect|getConnection|mysqli|PDO|Sequelize|ldap_bind|PlainAuth|create_superuser',
    role: 'password',
    position: 2,
  },
  {
    name: 'jwt\\.(?:sign|verify|encode|decode)|createHmac|createCipheriv|createDecipheriv|AES\\.(?:en|de)crypt',
    role: 'secret',
    position: 1,
  },
  { name: 'hash_hmac|openssl_(?:en|de)crypt', role: 'secret', position: 2 },
  {
    name: 'HMAC\\d{3}|hmacShaKeyFor|SecretKeySpec|SecurityKey|Fernet|cookieParser|CookieStore|NewCipher|AES\\.new|hmac\\.new',
    role: 'secret',
    position: 0,
  },
  {
    name: '\\bcrypt|hashpw|bcrypt\\.hash(?:Sync)?|password_hash|Hash::make|GenerateFromPassword',
    role: 'password',
    position: 0,
  },
];

/** Starts at the bracket and looks back, which is five times faster than trying every name at every offset. */
const CALL = new RegExp(
  `[([](?<=(?:${CALLEES.map(({ name }) => `(${name})`).join('|')})(?: ?[=:] ?[([]|\\())`,
  'gi',
);
const REACH = 400;

/** Secrets that a function takes by position, as in `login("ci", "…")` or `auth=("ci", "…")`. */
export function findCallSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const call of text.matchAll(CALL)) {
    const callee = CALLEES.find((_, row) => call[row + 1] !== undefined);
    const literals = literalArguments(text, call.index + call[0].length);
    for (const { value, position } of literals) {
      const role = callee?.position === position ? callee.role : 'hint';
      // After a user that is no literal, as in `login(user, "saml")`, it may as well be a method or a path.
      const isUnsure =
        role === 'password' && position > 0 && (literals.length === 1 || /[ /]/.test(value.text));
      secrets.push(...secretIn(value, role, isUnsure ? 'near' : 'direct'));
    }
  }
  return secrets;
}

/** The arguments that are string literals, bare or converted as in `[]byte("…")`, and have no keyword. */
function literalArguments(text: string, from: number): { value: Value; position: number }[] {
  const literals: { value: Value; position: number }[] = [];
  let [depth, position, argument] = [0, 0, from];
  for (let at = from; at < from + REACH && depth >= 0; at++) {
    const character = text.charAt(at);
    if (character === '' || character === '\0') break;
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (character === ',' && depth === 0) [position, argument] = [position + 1, at + 1];
    if (!'"\'`'.includes(character)) continue;
    const value = text.charAt(at - 1) === '\\' ? undefined : readQuoted(text, at);
    if (!value) break;
    const isWhole = skip(/\s{0,80}(?:b|\[\]byte\(|[\w.]{0,40}(?:[Bb]ytes|from)\()?/y, text, argument) === at;
    if (isWhole && /^\s*(?:[,).\]]|$)/.test(lineAfter(text, value.next))) literals.push({ value, position });
    at = value.next - 1;
  }
  return literals;
}

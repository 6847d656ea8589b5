/**
 * What a name says of its value. People choose a `password`, so anything may be one. A `secret` is usually
 * generated. A `key` is a secret only if its value looks like one, and a `hint` is too vague to raise.
 */
export type Role = 'password' | 'secret' | 'key' | 'hint';

// Plain words, with no other syntax, so that the engine can merge their beginnings and search them fast.
const PASSWORDS =
  anyOf(`password passwd passphrase passcode pwd mnemonic passwort kennwort contraseña contrasena senha
  motdepasse mot_de_passe wachtwoord hasło haslo heslo lösenord losenord passord adgangskode salasana jelszó jelszo
  parola şifre sifre пароль 密码 密碼 口令 パスワード 비밀번호 암호`);
const SECRETS = anyOf(
  'secreto secreta secret segredo geheimnis geheim секрет 密钥 秘钥 金鑰 秘密鍵 シークレット',
);
const KEYS =
  anyOf(`key token credential cred schlüssel schluessel clave llave chave chiave sleutel klucz jeton
  ключ токен 令牌 トークン キー 토큰`);
const SHORT_PASSWORDS = anyOf('pass pw psw pswd mima mdp psk');
const HINTS = anyOf(
  'authorization auth bearer salt pepper seed cookie session signature community pin webhook',
);

/** Finds, within a name, a word that makes it worth a closer look. */
export const NAME_WORD = new RegExp([PASSWORDS, SECRETS, KEYS, SHORT_PASSWORDS, HINTS].join('|'), 'gi');

const PASSWORD = new RegExp(
  `(?:${PASSWORDS})s?$|(?:^|_)(?:${SHORT_PASSWORDS})$|(?:require|store|key|ssh|db|user|admin|root|smtp|mail|ftp|sql|bind|auth|wifi)(?:pass|pw)$|masterauth$|(?:admin|user|card|sim|security|access|hsm)_pin(?:_?code)?$|(?:seed|recovery|secret)_phrase$|(?:ro|rw|snmp)_?community$`,
);
const SECRET = new RegExp(
  `(?:${SECRETS})(?:_?key)?$|(?:api|app|access|account|auth|client|crypt|encryption|enc|hmac|jwt|license|master|priv|private|signing|shared|admin|bot|refresh|bearer|aes|subscription|preshared)_?(?:key|token)s?$`,
);
const KEY = new RegExp(`(?:${KEYS}|${SECRETS})s?$|(?:^|_)(?:auth|authorization|bearer|pepper)$|_salt$`);
const HINT = new RegExp(`(?:^|_)(?:${HINTS})$`);
const WITHIN = new RegExp(`${PASSWORDS}|${SECRETS}|token|(?:api|access|private)_?key|(?:^|_)pass_`);
const FOREIGN_PASSWORD_FIRST =
  /^(?:senha|contrase[ñn]a|clave|mot_?de_?passe|mdp|has[łl]o|heslo|parola|пароль)_|^clave$/;

/** Endings that say which secret it is, or how it is written, and not that it is something else. */
const QUALIFIERS =
  /(?:_(?:value|val|string|str|text|plain|plaintext|raw|data|bytes|base|b|hex|encoded|wo|default|prod|production|live|dev|staging|stage|test|old|new|current|previous|primary|secondary|confirmation|v|\d+))+$/;
const PUBLIC =
  /(?:^|_)(?:pub|public|publishable|pubkey|publickey|anon|site_?key|hash|hashed|digest|checksum|fingerprint|thumbprint|encrypted|sealed|integrity|verify_key|verification)(?:_|$)/;
/** Endings of a name for something about a secret. */
const ABOUT =
  /_(?:id|name|ref|file|filename|path|dir|url|uri|endpoint|arn|env|var|label|field|header|param|prefix|type|kind|length|len|size|policy|pattern|regex|format|chars|alphabet|version|algorithm|alg|error|message|msg|hint|prompt|placeholder|title|description|command|cmd|class|address|selector|help)s?$/;
/** Keys of maps and tables, tokens of parsers and pages, and secrets that are named here and kept elsewhere. */
const OTHER_SENSE =
  /^keys?$|(?:cache|partition|sort|row|primary|foreign|idempotency|object|routing|storage|map|hot|mon|don|tur|lookup|translation|project|dedupe?|group|index|item|record|host|gpg|websocket|ssh|s_3)_?keys?$|(?:page|next|continuation|cursor|sync|csrf|xsrf|cancellation|fencing)_?token$|(?:existing|pull|tls|cert|use|create)_\w{0,30}secret(?:_key)?$|(?:existing|secret)_\w{0,30}(?:password|user|username|token)_key$/;

/** Splits `parseHTTPHeader2` into parse, http, header and 2. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}?[\p{Ll}\p{Lo}ー]+|\p{Lu}+(?!\p{Ll})|\d+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

export function roleOf(name: string): Role | undefined {
  const words = wordsOf(name).join('_');
  const stem = words.replace(QUALIFIERS, '');
  // In `public.db.password` or `hash_secret`, it is the last word that counts.
  const isSecretAnyway = /(?:secret|private)(?:_?key)?$/.test(stem) || PASSWORD.test(stem);
  const isPublic = isSecretAnyway ? /(?:hashed|encrypted|sealed)_[a-z]+$/.test(stem) : PUBLIC.test(stem);
  if (isPublic) return undefined;
  if (stem.endsWith('secret_id')) return 'hint';
  if (ABOUT.test(stem)) return undefined;
  if (OTHER_SENSE.test(stem)) return 'hint';
  if (PASSWORD.test(stem) || FOREIGN_PASSWORD_FIRST.test(stem)) return 'password';
  if (SECRET.test(stem) || /^[A-Z\d_]*[A-Z]_TOKEN$/.test(name)) return 'secret';
  if (KEY.test(stem) || WITHIN.test(stem)) return 'key';
  return HINT.test(stem) ? 'hint' : undefined;
}

/** The kind under which a value of that name is raised. */
export function kindOf(name: string): 'password' | 'secret' {
  const stem = wordsOf(name).join('_').replace(QUALIFIERS, '').replace(/_key$/, '');
  return PASSWORD.test(stem) ? 'password' : 'secret';
}

export function mentionsSecret(text: string): boolean {
  return WITHIN.test(text.toLowerCase());
}

function anyOf(words: string): string {
  return words.split(/\s+/).join('|');
}

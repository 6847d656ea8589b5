import { lineBefore } from './lines.js';
import { firstEndingAfter, type Secret, type Span } from './secret.js';
import { fromBase64 } from './values/base64.js';

/** Values that look like secrets and are meant to be published. */
const PUBLIC_VALUES = new RegExp(
  [
    // Ciphertext: SOPS, Jasypt, eyaml, ejson, Spring Cloud, dotenvx, Vault, Travis and Pulumi, Sealed Secrets, AWS KMS, OpenSSL, Ansible.
    /\b(?:ENC|EJ)[[(][\w+/=,: -]+/,
    /(?:\{cipher\}|\bencrypted:|\bvault:v\d:|\bsecure"?: ["']?)[\w+/=:]{20,}/,
    /(?<![\w+/])(?:Ag[A-D][\w+/]{200,}|(?:AQ[EI]CAH|U2FsdGVkX1)[\w+/]{20,})=*/,
    /\$ANSIBLE_VAULT;[\w.;]+(?:\s+[\da-f]{2,}\b)*/,
    // Hashes of content and of passwords.
    /\b(?:sha(?:1|256|384|512)[-:=]|SHA256:|h1:|md5[-:])[\w+/]{20,}=*/,
    /(?:\$(?:2[abxy]|argon2\w{1,2}|apr1|scrypt|pbkdf2[\w-]{0,9}|[156y])\$|\bpbkdf2_sha\d{1,3}\$|\{S?SHA\d{0,3}\}|SCRAM-SHA-256\$)[\w$+/.,=:]{20,}/,
    // Public and publishable keys, and certificates, as they are and in base64.
    /\b(?:ssh-(?:rsa|dss|ed25519)|ecdsa-sha2-nistp\d{3}) AAAA[\w+/]+=*/,
    /(?<![\w+/])(?:pk_(?:live|test)_|sb_publishable_|phc_|age1|pk\.eyJ|MIIBIjANBg|MFkwEwYH|LS0tLS1CRUdJTiB(?:DRVJUSUZJQ0FUR|QVUJMSUMgS0VZ))[\w+/.-]{16,}=*/,
    /-----BEGIN (?:CERTIFICATE(?: REQUEST)?|(?:RSA |PGP )?PUBLIC KEY(?: BLOCK)?|PGP (?:MESSAGE|SIGNATURE)|AGE ENCRYPTED FILE)-----(?:[\s"',+]{1,120}[A-Za-z\d/=][A-Za-z\d+/=]*)*/,
    /\bdata:(?:image|font|audio|video|application)\/[\w.+-]{1,40};base64,[\w+/]+=*/,
    // Pictures, certificates without armour, and the key of Azure's storage emulator, which its manual prints.
    /(?<![\w+/])(?:iVBORw0KGgo|\/9j\/4A|R0lGOD|MII[A-Z]\w{2}CC[AB]|Eby8vdM02xNOcqFl)[\w+/]+=*/,
    // Everything under a SealedSecret's `encryptedData`.
    /encryptedData:(?<=^(?<indent> {0,40})encryptedData:) *(?:\r?\n\k<indent> .*)+/,
    /"encryptedData": ?\{[^{}]*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** The name before a value that says that it is public. */
const PUBLIC_NAME =
  /(?:pub(?:lic|lishable)?_?key|site_?key|fingerprint|thumbprint|checksum|digest|integrity|hash|sha\d*)["']?\s?[:=]>?\s?["']?$/i;
/** Firebase's key only names a project, and ships in every app. */
const FIREBASE = /authDomain|firebaseapp\.com|mobilesdk_app_id|GCM_SENDER_ID|messagingSenderId|FIREBASE/;

/** Drops what is meant to be public. A token that a vendor issued is a secret wherever it stands. */
export function withoutPublicValues(text: string, secrets: readonly Secret[]): Secret[] {
  if (secrets.length === 0) return [];
  const spans = [...text.matchAll(PUBLIC_VALUES)].map(({ 0: value, index }) => ({
    start: index,
    end: index + value.length,
  }));
  const isFirebase = FIREBASE.test(text);
  return secrets.flatMap((secret): Secret[] => {
    const [first] = secret.spans;
    const value = text.slice(first?.start, first?.end);
    if ((isFirebase && value.startsWith('AIza')) || isPublicJwt(value))
      return [{ ...secret, confidence: 'doubtful' }];
    if (!first || secret.confidence === 'certain' || secret.kind === 'private key') return [secret];
    if (secret.confidence === 'doubtful' && PUBLIC_NAME.test(lineBefore(text, first.start))) return [];
    return isMostlyWithin(first, spans) ? [] : [secret];
  });
}

/** Supabase's key for browsers, or the token that tutorials copy from jwt.io. */
function isPublicJwt(value: string): boolean {
  const claims = /^eyJ[\w-]+\.([\w-]+)\./.exec(value)?.[1];
  return claims !== undefined && /"role": ?"anon"|"John Doe"/.test(fromBase64(claims) ?? '');
}

function isMostlyWithin({ start, end }: Span, spans: readonly Span[]): boolean {
  const middle = (start + end) / 2;
  return (firstEndingAfter(spans, middle)?.start ?? Infinity) <= middle;
}

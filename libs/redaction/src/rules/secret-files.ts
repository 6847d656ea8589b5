import type { FileTraits } from '../file-traits.js';
import type { Secret } from '../secret.js';
import { secretIn } from '../values/judge.js';
import type { Role } from '../values/names.js';

/** A kind of file that exists to hold secrets. The one group of `entry` is the secret, and ends the match. */
interface Format {
  path: RegExp;
  entry: RegExp;
  role: Role;
  /** The path is a weak sign, as with a script called `reset_password`, so every line must be an entry. */
  holdsNothingElse?: true;
}

const FORMATS: readonly Format[] = [
  { path: /pgpass(?:\.\w+)?$/i, entry: /^(?!#)(?:(?:\\.|[^:\\\n])*:){4}(.+)/gm, role: 'password' },
  { path: /[._]netrc$|\.authinfo$/i, entry: /\b(?:password|account)[ \t]+"?([^\s"]+)/g, role: 'password' },
  {
    path: /(?:^|\/)\.?(?:htpasswd|passwd-s3fs|rsyncd\.secrets|sasl_passwd)$/,
    entry: /^(?!#)[^:\n]*:(.+)/gm,
    role: 'password',
  },
  { path: /(?:^|\/)userlist\.txt$/, entry: /^"[^"\n]*" "([^"\n]+)/gm, role: 'password' },
  { path: /(?:^|\/)[cp]h?ap-secrets$/, entry: /^(?!#)\S+[ \t]+\S+[ \t]+"?([^\s"]+)/gm, role: 'password' },
  // The whole file is the secret, as with Rails's `master.key`, a Docker secret or Ansible's vault password.
  {
    path: /(?:^|[/._-])(?:pass|passw(?:or)?d|passphrase|pwd?|secrets?|token|(?:api)?key|keyfile|cookie|credentials?)(?:[._-](?:txt|file|base))?$|(?:^|\/)\.?secrets?\/(?:[^/]+\/)*[\w-]+(?:\.txt)?$/i,
    entry: /^(?![#-])((?:[^\s=:\0]|=(?==|\r?$)|[:=](?![ \t])(?<![A-Z_]{3}=))+(?: [a-z]+){0,23})(?=\r?$)/gm,
    role: 'secret',
    holdsNothingElse: true,
  },
];

/** Secrets that only the format of their file gives away. Each line is read alone, so a hunk will do. */
export function findFileSecrets(text: string, { path }: FileTraits): Secret[] {
  return FORMATS.filter((format) => format.path.test(path)).flatMap(({ entry, role, holdsNothingElse }) => {
    if (holdsNothingElse && /^(?!#).*[^\s\0]/m.test(text.replace(entry, ''))) return [];
    return [...text.matchAll(entry)].flatMap(({ 0: match, 1: value = '', index }) => {
      const next = index + match.length;
      return secretIn({ text: value, start: next - value.length, next }, role, 'direct');
    });
  });
}

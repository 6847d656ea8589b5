import type { FileTraits } from '../../file-traits.js';
import { lineAfter, matchAt, skip } from '../../lines.js';
import type { Secret } from '../../secret.js';
import { secretIn } from '../../values/judge.js';
import { kindOf, NAME_WORD, roleOf, type Role } from '../../values/names.js';
import { looksRandomAlone } from '../../values/randomness.js';
import { readQuoted, type Value } from '../../values/read-value.js';
import { isNameFor } from '../../values/stand-ins.js';
import type { Name } from './candidate.js';
import { valuesOf } from './values-of-name.js';

const NAME_BEFORE = /(?<=([\p{L}\d_.-]{0,64}))/uy;
/** Takes in dotted parts, so that `password.length` and `secret.name` are judged by their last. */
const NAME_AFTER = /[\p{L}\d_]{0,64}(?:[.-][\p{L}\d_]{1,64}){0,8}/uy;
const BASE64_AROUND = /(?<=([A-Za-z\d+/]{0,80}))([A-Za-z\d+/]{0,80})/y;
/** Encoders wrap at 60, 64 or 76 characters. */
const WRAPPED_BASE64_LENGTH = 60;
/** The scheme of a header, or the note of an encoding, which is no part of the secret. */
const SCHEME =
  /^(?:(?:Bearer|Basic|Token|Bot|ApiKey|Api-Key|Key|OAuth|SSWS|Splunk|DeepL-Auth-Key) +|base64:|hex:|pass:)(?=\S+$)/i;
/** The default in `${NAME:-default}` or `${name:default}`. */
const DEFAULT = /^(\$\{[\w.-]+:[-=]?)([^?${}][^${}]*)\}$/;
const JOINER = /[ \t]*(?:[+.&\\][ \t]*)?(?:\r?\n[ \t]*(?:[+.][ \t]*)?)?/y;

const REMEMBERED_ROLES = 10_000;
const roles = new Map<string, Role | undefined>();

/** Values that are given to a name such as `password` or `JWT_KEY`, in any syntax. */
export function findNamedValues(text: string, file: FileTraits): Secret[] {
  const secrets: Secret[] = [];
  for (const name of namesIn(text)) {
    for (const { value, link } of valuesOf(text, name, file)) {
      if (isNameFor(name.text, value.text)) continue;
      const found = secretIn(
        unwrapped(value),
        name.role === 'key' && isSurelySecret(name, value, file) ? 'secret' : name.role,
        file.purpose === 'translation' ? 'near' : link,
        kindOf(name.text),
      );
      secrets.push(...found);
      if (found.length > 0 && link === 'direct') secrets.push(...continuationsOf(text, value));
    }
  }
  return secrets;
}

function* namesIn(text: string): Generator<Name> {
  let end: number;
  for (let word = matchAt(NAME_WORD, text, 0); word; word = matchAt(NAME_WORD, text, end)) {
    const start = word.index - (matchAt(NAME_BEFORE, text, word.index)?.[1]?.length ?? 0);
    end = skip(NAME_AFTER, text, word.index + word[0].length);
    const name = text.slice(start, end);
    const role = rememberedRoleOf(name);
    if (role && !isInEncodedData(text, word.index)) yield { text: name, start, end, role };
  }
}

/** Wrapped base64, such as an image, spells `pwd` by chance, and its next line would pass for the value. */
function isInEncodedData(text: string, at: number): boolean {
  const [, before = '', after = ''] = matchAt(BASE64_AROUND, text, at) ?? [];
  return before.length + after.length >= WRAPPED_BASE64_LENGTH && looksRandomAlone(before + after);
}

/** A project uses the same few names over and over. */
function rememberedRoleOf(name: string): Role | undefined {
  if (roles.size >= REMEMBERED_ROLES) roles.clear();
  // A slice would keep its whole text in memory, secrets and all.
  if (!roles.has(name)) roles.set(Buffer.from(name).toString(), roleOf(name));
  return roles.get(name);
}

/** In code, `SORT_KEY` is as likely as `MAILGUN_KEY`. In the environment, or after a header's scheme, it is not. */
function isSurelySecret(name: Name, value: Value, { syntax }: FileTraits): boolean {
  return (
    SCHEME.test(value.text) ||
    (syntax !== 'code' && syntax !== 'text' && /^[A-Z\d_]+_(?:KEY|AUTH)$/.test(name.text))
  );
}

function unwrapped(value: Value): Value {
  // A literal that holds a literal, as in generated code.
  const inner = readQuoted(value.text, 0);
  if (inner?.next === value.text.length)
    return { ...value, start: value.start + inner.start, text: inner.text };
  const [, opening = SCHEME.exec(value.text)?.[0] ?? '', fallback] = DEFAULT.exec(value.text) ?? [];
  return {
    ...value,
    start: value.start + opening.length,
    text: fallback ?? value.text.slice(opening.length),
  };
}

/** The rest of a secret that is written as several literals, joined. */
function continuationsOf(text: string, first: Value): Secret[] {
  const secrets: Secret[] = [];
  for (let last = first; last.next > last.start + last.text.length && secrets.length < 20;) {
    const piece = readQuoted(text, skip(JOINER, text, last.next));
    if (!piece || !/^[\w+/=!@#%^&*-]{4,}$/.test(piece.text) || /^\s*[:=]/.test(lineAfter(text, piece.next)))
      break;
    secrets.push({
      kind: 'secret',
      confidence: 'doubtful',
      spans: [{ start: piece.start, end: piece.start + piece.text.length }],
    });
    last = piece;
  }
  return secrets;
}

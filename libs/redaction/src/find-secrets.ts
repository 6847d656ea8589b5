import { denseLines } from './dense-lines.js';
import { traitsOf, type FileTraits } from './file-traits.js';
import { maskMarkers } from './marker.js';
import { withoutPublicValues } from './public-values.js';
import { findRepeats } from './repeats.js';
import { findCallSecrets } from './rules/calls.js';
import { findCommandSecrets } from './rules/commands.js';
import { findNamedValues } from './rules/named/named-values.js';
import { findPrivateKeys } from './rules/private-keys.js';
import { findSecretMaps } from './rules/named/records.js';
import { findFileSecrets } from './rules/secret-files.js';
import { findVendorTokens } from './rules/secretlint.js';
import { findColumnSecrets } from './rules/tables.js';
import { findTokens } from './rules/tokens.js';
import { findUnnamedValues } from './rules/unnamed-values.js';
import type { Secret, Span } from './secret.js';
import { looksRandomAlone } from './values/randomness.js';

/**
 * The secrets in `whole`, which joins the `parts` of a file or of related texts. Where several rules find
 * one secret, the first gives it its kind, and so its finding's id: add a new rule after the others.
 */
export async function findSecrets(whole: string, parts: readonly Span[], path: string): Promise<Secret[]> {
  const file = traitsOf(path);
  // In a string literal, the letter of `\n` would pass for the start of the token after it.
  const text = maskMarkers(whole).replace(/\\[nrt]/g, '  ');
  const keys = parts.flatMap(({ start, end }) =>
    findPrivateKeys(text.slice(start, end)).map((key) => ({
      ...key,
      spans: key.spans.map((span) => ({ start: start + span.start, end: start + span.end })),
    })),
  );
  const dense = denseLines(text);
  const shaped = dense.placed([...(await findVendorTokens(dense.text)), ...findTokens(dense.text)]);
  const placed = [...keys, ...shaped, ...findByStructure(text, file)];
  const rest = placed.length === 0 ? dense : denseLines(masked(text, placed));
  const unnamed = rest.placed(findUnnamedValues(rest.text, file, kindOfSecretIn));
  const found = withoutPublicValues(text, [...placed, ...unnamed]).map((secret) =>
    weighed(text, secret, file),
  );
  return [
    ...found,
    ...findRepeats(
      text,
      found.filter((secret) => isWorthSeeking(text, secret)),
    ),
  ];
}

function findByStructure(text: string, file: FileTraits): Secret[] {
  return [
    ...findNamedValues(text, file),
    ...findSecretMaps(text),
    ...findCommandSecrets(text),
    ...findCallSecrets(text),
    ...findFileSecrets(text, file),
    ...findColumnSecrets(text, file),
  ];
}

/** Hides what is settled, so that a guess does not take in the text beside it, such as the `-p` of a flag. */
function masked(text: string, secrets: readonly Secret[]): string {
  const spans = secrets.flatMap((secret) => (secret.confidence === 'doubtful' ? [] : secret.spans));
  let [result, at] = ['', 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= at) continue;
    result += text.slice(at, Math.max(at, start)) + '*'.repeat(end - Math.max(at, start));
    at = end;
  }
  return result + text.slice(at);
}

function kindOfSecretIn(decoded: string): string | undefined {
  const found = [
    ...findPrivateKeys(decoded),
    ...findTokens(decoded),
    ...findByStructure(decoded, traitsOf('')),
  ];
  return withoutPublicValues(decoded, found).find(({ confidence }) => confidence !== 'doubtful')?.kind;
}

/** Tests make up credentials of every shape. An example's is raised only if nobody would have typed it. */
function weighed(text: string, secret: Secret, { purpose }: FileTraits): Secret {
  if (secret.confidence !== 'likely' || purpose === 'live') return secret;
  const value = valueOf(text, secret);
  const isPasted =
    purpose !== 'test' &&
    value.length >= 20 &&
    /[g-z]/.test(value) &&
    /[A-Z]/.test(value) &&
    looksRandomAlone(value) &&
    !value.startsWith('eyJ');
  return isPasted ? secret : { ...secret, confidence: 'doubtful' };
}

/** Seeking a doubtful word elsewhere would take it out of ordinary code, or a commit's hash out of a record. */
function isWorthSeeking(text: string, secret: Secret): boolean {
  if (secret.confidence !== 'doubtful') return true;
  const value = valueOf(text, secret);
  return value.length >= 7 && /\d/.test(value) && /[G-Zg-z]/.test(value);
}

function valueOf(text: string, { spans: [first] }: Secret): string {
  return first ? text.slice(first.start, first.end) : '';
}

import { digest, type SecretSighting } from '@precedent/contracts';
import { findSecrets } from './find-secrets.js';
import { markerFor } from './marker.js';
import type { Secret, Span } from './secret.js';

/** A private key runs over many lines. */
export interface SecretExtent extends SecretSighting {
  endLine: number;
}

export interface Redacted {
  text: string;
  /** Those to raise. A doubtful value is gone from `text`, but is not listed. */
  secrets: SecretExtent[];
}

export interface RedactOptions {
  /** The file that the texts are versions or parts of. Some files, such as `.pgpass`, hold secrets with no name. */
  path?: string | undefined;
}

/** A stretch to replace. Of the secrets that overlap in it, the one found first names it. */
interface Cut extends Span {
  secret: Secret;
  rank: number;
  /** What the fingerprint is taken from: the stretch without the doubtful values in it. */
  raised?: Span;
}

/** Not white space, so that no rule reads from one text into the next. */
const SEPARATOR = '\n\0\n';

/** Replaces each secret with `[REDACTED:<kind>]`, and each doubtful value with `[REDACTED:unconfirmed]`. Every line keeps its number. */
export async function redact(
  text: string,
  options: RedactOptions = {},
): Promise<{ text: string; secrets: SecretSighting[] }> {
  const [redacted = { text: '', secrets: [] }] = await redactTogether([text], options);
  return { text: redacted.text, secrets: redacted.secrets.map(({ endLine, ...sighting }) => sighting) };
}

/** Redacts related texts, such as two versions of a file: a secret found in one is removed from all. */
export async function redactTogether(
  texts: readonly string[],
  { path = '' }: RedactOptions = {},
): Promise<Redacted[]> {
  const whole = texts.join(SEPARATOR);
  let offset = 0;
  const parts = texts.map((text): Span => {
    const start = offset;
    offset += text.length + SEPARATOR.length;
    return { start, end: start + text.length };
  });

  const cuts = cutsFor(await findSecrets(whole, parts, path));
  let next = 0;
  return parts.map((part) => {
    const first = next;
    while ((cuts[next]?.start ?? Infinity) < part.end) next++;
    return applyCuts(whole, part, cuts.slice(first, next));
  });
}

function cutsFor(secrets: readonly Secret[]): Cut[] {
  const all = secrets.flatMap((secret, rank) => secret.spans.map((span) => ({ ...span, secret, rank })));
  const cuts: Cut[] = [];
  for (const next of all.sort((a, b) => a.start - b.start)) {
    const last = cuts.at(-1);
    const cut: Cut = last && next.start <= last.end ? last : { ...next };
    if (cut !== last) cuts.push(cut);
    cut.end = Math.max(cut.end, next.end);
    if (next.secret.confidence === 'doubtful') continue;
    if (!cut.raised || next.rank < cut.rank) [cut.secret, cut.rank] = [next.secret, next.rank];
    cut.raised = { start: cut.raised?.start ?? next.start, end: Math.max(cut.raised?.end ?? 0, next.end) };
  }
  return cuts;
}

function applyCuts(whole: string, part: Span, cuts: readonly Cut[]): Redacted {
  const seen = new Map<Secret, { line: number; endLine: number; values: string[] }>();
  let text = '';
  let at = part.start;
  let line = 1;
  for (const { start, end, secret, raised } of cuts) {
    const kept = whole.slice(at, start);
    line += kept.split('\n').length - 1;
    text += kept + markerFor(secret);
    at = end;
    if (!raised) continue;
    const extent = seen.get(secret) ?? { line, endLine: line, values: [] };
    extent.endLine = line;
    extent.values.push(whole.slice(raised.start, raised.end));
    seen.set(secret, extent);
  }
  const secrets = [...seen].map(([{ kind }, { values, ...lines }]) => ({
    ...lines,
    kind,
    fingerprint: digest(values, 4),
  }));
  return { text: text + whole.slice(at, part.end), secrets };
}

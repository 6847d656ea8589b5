/** Offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Secret {
  /** Such as "GitHub token". */
  kind: string;
  /** In order, and each within one line: a private key has one for every line. */
  spans: Span[];
}

export function secretAt(kind: string, start: number, length: number): Secret {
  return { kind, spans: [{ start, end: start + length }] };
}

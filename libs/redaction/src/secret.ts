/** Offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/**
 * Every secret is redacted, which costs little. A doubtful one is never raised, since a false blocker costs
 * trust. A likely one is raised except in tests and examples. A certain one, which a vendor issued, always is.
 */
export type Confidence = 'doubtful' | 'likely' | 'certain';

export interface Secret {
  /** Such as "GitHub token". A finding's id depends on it, so renaming a kind voids stored rejections. */
  kind: string;
  confidence: Confidence;
  /** In order, and each within one line: a private key has one for every line. */
  spans: Span[];
}

export function secretAt(kind: string, confidence: Confidence, start: number, length: number): Secret {
  return { kind, confidence, spans: [{ start, end: start + length }] };
}

/** A binary search of stretches that are in order and do not overlap. */
export function firstEndingAfter<T extends { end: number }>(
  spans: readonly T[],
  offset: number,
): T | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return spans[low];
}

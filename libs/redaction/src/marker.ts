const OPENING = '[REDACTED:';

export function markerFor(kind: string): string {
  return `${OPENING}${kind}]`;
}

/** Such text no longer says what the file says, so it must not be offered as a replacement for it. */
export function holdsRedaction(text: string): boolean {
  return text.includes(OPENING);
}

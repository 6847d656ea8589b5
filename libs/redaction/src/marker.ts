import type { Secret } from './secret.js';

const OPENING = '[REDACTED:';
const MARKER = /\[REDACTED:[A-Za-z\d -]{1,40}\]/g;

/** The prompts tell the model that an unconfirmed value has not been reported, and that the others have. */
export function markerFor({ kind, confidence }: Secret): string {
  return `${OPENING}${confidence === 'doubtful' ? 'unconfirmed' : kind}]`;
}

/** Such text no longer says what the file says, so it must not be offered as a replacement for it. */
export function holdsRedaction(text: string): boolean {
  return text.includes(OPENING);
}

/** Turns markers into asterisks, which every rule takes for a placeholder, so that a second scan finds nothing. */
export function maskMarkers(text: string): string {
  return text.replace(MARKER, (marker) => '*'.repeat(marker.length));
}

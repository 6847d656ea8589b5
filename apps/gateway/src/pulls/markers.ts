import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { MARKER, TrackedFinding, Tracking } from '@precedent/contracts';
import { z } from 'zod';

const MAX_INFLATED_BYTES = 1024 * 1024;

/** What one of the bot's comments is. These live on hosts for years: add to them, and never change them. */
const Marker = z.discriminatedUnion('is', [
  z.object({ is: z.literal('finding'), finding: TrackedFinding }),
  /** Its findings are those that have no comment of their own. */
  Tracking.extend({ is: z.literal('summary'), head: z.string(), reviewId: z.string() }),
  /** `to` is the id of a comment, or of a note. */
  z.object({ is: z.literal('reply'), to: z.string() }),
  z.object({ is: z.literal('cover') }),
]);
export type Marker = z.infer<typeof Marker>;

export function marked(body: string, marker: Marker): string {
  const packed = deflateRawSync(JSON.stringify({ format: 1, ...marker })).toString('base64url');
  return `${body}\n\n[//]: # (precedent ${packed})`;
}

export function unmarked(body: string): string {
  return body.replace(MARKER, '').trimEnd();
}

export function markerOf(body: string): Marker | undefined {
  const packed = MARKER.exec(body)?.[1];
  if (packed === undefined) return undefined;
  try {
    const json = inflateRawSync(Buffer.from(packed, 'base64url'), { maxOutputLength: MAX_INFLATED_BYTES });
    return Marker.parse(JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}

import { LIMITS } from './limits.js';

/** Groups items so that each group fits one message, with room to spare for the fields around it. */
export function inBatches<T>(items: Iterable<T>, maxItems = Infinity): T[][] {
  const batches: T[][] = [];
  let bytes = 0;
  for (const item of items) {
    const size = Buffer.byteLength(JSON.stringify(item)) + 1;
    const batch = batches.at(-1);
    if (batch && batch.length < maxItems && bytes + size <= LIMITS.messageBytes / 2) {
      batch.push(item);
      bytes += size;
    } else {
      batches.push([item]);
      bytes = size;
    }
  }
  return batches;
}

/** Serialised again, a unit of JSON text takes three bytes at most. The rest is for the fields around it. */
const SLICE_LENGTH = Math.floor((LIMITS.messageBytes - 4096) / 3);

/** Cuts JSON text into slices that each fit one message. */
export function* slicesOf(json: string): Generator<string> {
  for (let start = 0; start < json.length;) {
    const splitsPair = (json.codePointAt(start + SLICE_LENGTH - 1) ?? 0) > 0xffff;
    const end = start + SLICE_LENGTH - (splitsPair ? 1 : 0);
    yield json.slice(start, end);
    start = end;
  }
}

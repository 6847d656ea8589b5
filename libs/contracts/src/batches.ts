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

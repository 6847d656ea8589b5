import { digest } from '@precedent/contracts';
import { LRUCache } from 'lru-cache';

const MAX_BYTES = 16 * 1024 * 1024;
/** What an entry costs besides its answer. */
const OVERHEAD_BYTES = 256;

/**
 * What git said lately about objects, which never change. The next push to a pull request asks much the same
 * again, and starting git costs more than most of its answers. They are not redacted, so they stay in memory.
 */
export class Answers {
  private readonly kept: LRUCache<string, Buffer>;

  constructor(maxBytes = MAX_BYTES) {
    this.kept = new LRUCache({
      maxSize: maxBytes,
      maxEntrySize: maxBytes / 4 + OVERHEAD_BYTES,
      sizeCalculation: (answer) => answer.length + OVERHEAD_BYTES,
    });
  }

  async to(question: readonly unknown[], ask: () => Promise<Buffer>): Promise<Buffer> {
    const key = digest(question);
    const answer = this.kept.get(key) ?? (await ask());
    // An object that is missing may yet be fetched.
    if (!answer.includes(' missing\n')) this.kept.set(key, answer);
    return answer;
  }
}

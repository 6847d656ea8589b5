import { digest } from '@precedent/contracts';

const MAX_BYTES = 16 * 1024 * 1024;
/** What an entry costs besides its answer. */
const OVERHEAD_BYTES = 256;

/**
 * What git said lately about objects, which never change. The next push to a pull request asks much the same
 * again, and starting git costs more than most of its answers. They are not redacted, so they stay in memory.
 */
export class Answers {
  /** Least recently used first. */
  private readonly kept = new Map<string, Buffer>();
  private bytes = 0;

  constructor(private readonly maxBytes = MAX_BYTES) {}

  async to(question: readonly unknown[], ask: () => Promise<Buffer>): Promise<Buffer> {
    const key = digest(question);
    const answer = this.kept.get(key) ?? (await ask());
    this.drop(key);
    // An object that is missing may yet be fetched.
    if (answer.length > this.maxBytes / 4 || answer.includes(' missing\n')) return answer;
    this.kept.set(key, answer);
    this.bytes += answer.length + OVERHEAD_BYTES;
    for (const oldest of this.kept.keys()) {
      if (this.bytes <= this.maxBytes) break;
      this.drop(oldest);
    }
    return answer;
  }

  private drop(key: string): void {
    const answer = this.kept.get(key);
    if (answer) this.bytes -= answer.length + OVERHEAD_BYTES;
    this.kept.delete(key);
  }
}

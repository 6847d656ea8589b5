import type { Memory, Severity } from '@precedent/contracts';
import { inSpan } from '@precedent/telemetry';

const DROPPED = {
  'unread-file': 'named a file that was not read',
  'quote-not-found': 'quoted code that is not in the file',
  'no-precedent': 'asked for something that the team has not',
  'let-pass': 'asked for something that the team would probably let pass',
  'older-code': 'held code outside the change to a convention',
  'below-the-bar': 'gave no impact or no concrete fix',
  refuted: 'did not survive a second look',
  duplicate: 'repeated another finding on the same lines',
  'below-minimum': 'fell below minSeverity',
};
type Drop = keyof typeof DROPPED;

/** Collects one review's notices, problems and timings, and reports its progress. */
export class ReviewNotes {
  /** The memories that were recalled, in case one is forgotten before the review ends. */
  readonly recalled: Memory[] = [];
  private readonly started = performance.now();
  private readonly stages: Record<string, number> = {};
  private readonly noted = new Set<string>();
  private readonly troubles = new Set<string>();
  private readonly drops = new Map<Drop, number>();
  private readonly droppedTitles = new Set<string>();
  private hasLostFindings = false;

  constructor(readonly progress: (stage: string, detail: string) => void) {}

  /** Times and traces one step. One that is taken twice has the sum. */
  async stage<T>(name: string, detail: string, work: () => Promise<T>): Promise<T> {
    this.progress(name, detail);
    const start = performance.now();
    try {
      return await inSpan(`review ${name}`, {}, work);
    } finally {
      this.stages[name] = (this.stages[name] ?? 0) + Math.round(performance.now() - start);
    }
  }

  notice(text: string): void {
    this.noted.add(text);
  }

  /** Something that keeps the review from being complete. */
  problem(text: string): void {
    this.troubles.add(text);
  }

  dropped(why: Drop, count = 1): void {
    if (count === 0) return;
    this.count(why, count);
    this.hasLostFindings ||= why !== 'duplicate';
  }

  /** Most reviews drop a convention or two, so that casts doubt only on an earlier finding with the same title. */
  droppedConvention(why: Drop, { title }: { title: string }): void {
    this.count(why, 1);
    this.droppedTitles.add(title);
  }

  /** Says where to look, and nothing that the model wrote. `path` is a file that was read. */
  ungrounded(severity: Severity, path: string | undefined): void {
    if (path) this.notice(`The model raised a ${severity} finding in ${path} that could not be grounded.`);
  }

  /** Whether the model said something that is not shown, which may have been any earlier finding again. */
  get lostFindings(): boolean {
    return this.hasLostFindings;
  }

  mayHaveDropped({ title }: { title: string }): boolean {
    return this.hasLostFindings || this.droppedTitles.has(title);
  }

  get notices(): string[] {
    const drops = [...this.drops].map(([why, count]) => `${count} ${DROPPED[why]}`);
    return drops.length === 0 ? [...this.noted] : [...this.noted, `Findings left out: ${drops.join('; ')}.`];
  }

  get problems(): string[] {
    return [...this.troubles];
  }

  get timingsMs(): Record<string, number> {
    return { ...this.stages, total: Math.round(performance.now() - this.started) };
  }

  private count(why: Drop, count: number): void {
    this.drops.set(why, (this.drops.get(why) ?? 0) + count);
  }
}

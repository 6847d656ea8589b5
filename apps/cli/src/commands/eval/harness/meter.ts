import type { Bus } from '@precedent/bus';
import type { ModelSettings } from '@precedent/config';
import { ReportTape, type OutputOf } from '@precedent/contracts';
import type { Context } from '../../../context.js';
import { RowFailure } from './failure.js';
import { inSandbox, type Sandbox } from './sandbox.js';

/** After this many in a row, the other rows would only wait out the same retries. */
const MAX_OUTAGES = 3;

type Job = Sandbox & { readonly model: ModelSettings; readonly tape?: string };

/** Runs the jobs that call a model, adds up what they pay, and stops the run when paying on is pointless. */
export class Meter {
  /** Null when a price is not known. */
  paidUsd: number | null = 0;
  reworded = 0;
  private outages = 0;
  private stopped: RowFailure | undefined;

  constructor(
    private readonly context: Context,
    private readonly replay: boolean,
    private readonly budgetUsd: number,
  ) {}

  /** `resumed` says that some answers came from the tape. */
  async run<T>(job: Job, work: (bus: Bus) => Promise<T>): Promise<{ result: T; resumed: boolean }> {
    if (this.stopped) throw this.stopped;
    const tape = { file: job.tape, replay: this.replay, capUsd: this.budgetUsd - (this.paidUsd ?? 0) };
    return inSandbox(this.context, { ...job, model: { ...job.model, tape } }, async (bus) => {
      const result = work(bus);
      await Promise.allSettled([result]);
      const report = await bus.request(ReportTape, {});
      // The tape knows the cause, of which the job's own error is only the effect.
      const failure = this.book(report);
      if (failure) throw failure;
      const done = { result: await result, resumed: !this.replay && report.served > 0 };
      this.outages = 0;
      return done;
    });
  }

  private book({
    paidUsd,
    reworded,
    missing,
    capped,
    outage,
  }: OutputOf<typeof ReportTape>): RowFailure | undefined {
    if (!this.replay) {
      this.paidUsd =
        this.paidUsd === null || paidUsd === null ? null : Number((this.paidUsd + paidUsd).toFixed(6));
    }
    this.reworded += reworded;
    if (capped) {
      const message = `The next call could pass the budget of $${this.budgetUsd}. Run this again, or raise --budget.`;
      return (this.stopped = new RowFailure('budget', message));
    }
    if (outage) {
      if (outage.lasting || ++this.outages >= MAX_OUTAGES) {
        this.stopped = new RowFailure(
          'not-run',
          'The run stopped, as the model does not answer. Run this again to resume.',
        );
      }
      return new RowFailure('model-outage', outage.message);
    }
    if (missing === 0) return undefined;
    return new RowFailure(
      'not-recorded',
      `Model calls with no recorded answer: ${missing}. Record it again.`,
    );
  }
}

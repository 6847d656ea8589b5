import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Scope } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { counter } from '@precedent/telemetry';
import { z } from 'zod';

const JudgedRemark = z.object({
  /** The id of its thread's row. */
  id: z.string(),
  at: z.iso.datetime(),
  /** `neither` is a comment that asks for nothing, or one that the bot made only afterwards. */
  outcome: z.enum(['anticipated', 'missed', 'neither']),
});
export type JudgedRemark = z.infer<typeof JudgedRemark>;

const countRemark = counter(
  'precedent_remarks_total',
  "Teachers' remarks on pull requests that the bot had reviewed, by whether it had made them too.",
  ['outcome'],
);

/** How each pull request's remarks compared with the bot's findings. It holds no words and no names, and is only added to. */
@Injectable()
export class RemarkStore implements OnApplicationBootstrap {
  private readonly remarks: Collection<JudgedRemark[]>;

  constructor(records: Records) {
    this.remarks = records.collection({ name: 'remarks', schema: z.array(JudgedRemark) });
  }

  onApplicationBootstrap(): void {
    countRemark.expect({ outcome: ['anticipated', 'missed'] });
  }

  async of(scope: Scope, pull: number): Promise<JudgedRemark[]> {
    return (await this.remarks.get([scope, String(pull)])) ?? [];
  }

  /** Of one scope, or of all. */
  all(scope?: Scope): Promise<{ scope: Scope; remarks: JudgedRemark[] }[]> {
    const listed = this.remarks.list(scope === undefined ? [] : [scope]);
    return Array.fromAsync(listed, ({ key: [home = ''], value }) => ({ scope: home, remarks: value }));
  }

  /** Only for remarks that have not been judged. */
  async add(scope: Scope, pull: number, judged: readonly JudgedRemark[]): Promise<void> {
    await this.remarks.update([scope, String(pull)], (known = []) => [...known, ...judged]);
    for (const { outcome } of judged) if (outcome !== 'neither') countRemark({ outcome });
  }
}

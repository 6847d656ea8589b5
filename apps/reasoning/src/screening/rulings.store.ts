import { Injectable } from '@nestjs/common';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';

/** Whether a rejection covers the finding, by a digest of all that the judge was shown. It holds no words. */
const Rulings = z.record(z.string(), z.boolean());
type Rulings = z.infer<typeof Rulings>;

/** The judge's last rulings on each finding, so that an unchanged review costs nothing and says the same again. */
@Injectable()
export class RulingStore {
  private readonly rulings: Collection<Rulings>;

  constructor(records: Records) {
    this.rulings = records.collection({ name: 'rulings', schema: Rulings });
  }

  async on(findingIds: readonly string[]): Promise<Map<string, boolean>> {
    const found = await this.rulings.getMany(findingIds.map((id) => [id]));
    return new Map(found.flatMap((rulings) => Object.entries(rulings ?? {})));
  }

  replace(findingId: string, rulings: Iterable<readonly [string, boolean]>): Promise<void> {
    return this.rulings.put([findingId], Object.fromEntries(rulings));
  }
}

import { Injectable } from '@nestjs/common';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';

/** What became of a list of conventions, by their places in it. It holds no words. */
const Weighing = z.object({
  /** A digest of all that the model was shown. */
  question: z.string(),
  /** Those that hold, best first. */
  ranked: z.array(z.int()),
  /** Those that ask for what the change already does. */
  done: z.array(z.int()),
});
export type Weighing = z.infer<typeof Weighing>;

/** The last weighing of each list, so that an unchanged review costs nothing and says the same again. */
@Injectable()
export class WeighingStore {
  private readonly weighings: Collection<Weighing>;

  constructor(records: Records) {
    this.weighings = records.collection({ name: 'weighings', schema: Weighing });
  }

  async get(list: string, question: string): Promise<Weighing | undefined> {
    const weighing = await this.weighings.get([list]);
    return weighing?.question === question ? weighing : undefined;
  }

  put(list: string, weighing: Weighing): Promise<void> {
    return this.weighings.put([list], weighing);
  }
}

import { Injectable } from '@nestjs/common';
import { Records, type Collection } from '@precedent/records';
import { z } from 'zod';
import { Weighing } from './weighing.js';

/** `question` is a digest of all that the model was shown. */
const Stored = Weighing.extend({ question: z.string() });

/** The last weighing of each list of findings, so that an unchanged review costs nothing and says the same again. */
@Injectable()
export class WeighingStore {
  private readonly weighings: Collection<z.infer<typeof Stored>>;

  constructor(records: Records) {
    this.weighings = records.collection({ name: 'weighings', schema: Stored });
  }

  async get(list: string, question: string): Promise<Weighing | undefined> {
    const weighing = await this.weighings.get([list]);
    return weighing?.question === question ? weighing : undefined;
  }

  put(list: string, question: string, weighing: Weighing): Promise<void> {
    return this.weighings.put([list], { ...weighing, question });
  }
}

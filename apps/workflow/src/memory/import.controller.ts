import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  checkedRows,
  hasCode,
  ImportMemories,
  ImportRow,
  PATIENTLY,
  StoreRows,
  ValidateChecks,
  type CheckValidation,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';

/** Has graph validate the checks of imported rows, and memory store the rows. */
@Controller()
export class ImportController {
  constructor(private readonly bus: Bus) {}

  @MessagePattern(ImportMemories.name)
  async import(@Payload() batch: InputOf<typeof ImportMemories>): Promise<OutputOf<typeof ImportMemories>> {
    return this.bus.request(StoreRows, { ...batch, validation: await this.validate(batch.rows) }, PATIENTLY);
  }

  private async validate(rows: readonly ImportRow[]): Promise<CheckValidation | undefined> {
    // Memory stores a row redacted, so that is the rule which has to be valid.
    const redacted: ImportRow[] = [];
    for (const { row } of checkedRows(rows)) redacted.push(await redactFields(ImportRow, row));
    const rules = checkedRows(redacted).map(({ rule }) => rule);
    if (rules.length === 0) return undefined;
    try {
      return await this.bus.request(ValidateChecks, { rules }, PATIENTLY);
    } catch (error) {
      if (!hasCode(error, 'unavailable')) throw error;
      return { problems: [], failure: error.message };
    }
  }
}

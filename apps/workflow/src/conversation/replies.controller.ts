import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  HandleReply,
  hasCode,
  PATIENTLY,
  ReadReply,
  RecordVerdict,
  type InputOf,
  type OutputOf,
  type SentTo,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';

type Reply = InputOf<typeof HandleReply>;
type Handled = OutputOf<typeof HandleReply>;
type Given = Pick<SentTo<typeof RecordVerdict>, 'verdict' | 'reason' | 'isImplied'>;

/** Every reply is handled here, whether it was written on a host or in Slack. */
@Controller()
export class RepliesController {
  constructor(private readonly bus: Bus) {}

  @MessagePattern(HandleReply.name)
  async handle(@Payload() reply: Reply): Promise<Handled> {
    const { said, about } = reply;
    const only = about.length === 1 ? about[0] : undefined;
    if ('verdict' in said) return this.record(reply, said, only);

    const { intent, findingId, answer, citations, byModel } = await this.bus.request(
      ReadReply,
      said,
      PATIENTLY,
    );
    if (intent !== 'accept' && intent !== 'reject')
      return byModel ? { intent, answer, citations } : { intent: 'unread' };
    if (!byModel && said.needsModel) return { intent: 'unread' };
    // A plain "no" may be the answer to a question, and not a verdict.
    const implied = byModel || said.questions.length === 0 ? only : undefined;
    const finding = findingId === undefined ? implied : about.find((one) => one.findingId === findingId);
    return this.record(reply, { verdict: intent, reason: said.ownWords }, finding);
  }

  private async record(
    { by, mayGive }: Reply,
    given: Given,
    finding?: Reply['about'][number],
  ): Promise<Handled> {
    const unrecorded = { intent: given.verdict, findingId: finding?.findingId };
    if (!finding || !mayGive.includes(given.verdict)) return unrecorded;
    const overrule = finding.showsRejection ? 'always' : undefined;
    try {
      await this.bus.request(
        RecordVerdict,
        await redactFields(RecordVerdict.input, { ...given, ...finding, by, overrule }),
      );
      return { ...unrecorded, inForce: given.verdict };
    } catch (error) {
      if (hasCode(error, 'not-found')) return unrecorded;
      if (hasCode(error, 'conflict')) return { ...unrecorded, inForce: 'reject', refusal: error.message };
      throw error;
    }
  }
}

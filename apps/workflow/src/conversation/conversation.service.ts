import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  AddMemory,
  GetMemory,
  hasCode,
  LearningRequested,
  MayTeach,
  PATIENTLY,
  PinPull,
  PostReply,
  ReadMessage,
  type ChangeRef,
  type Citation,
  type MessageToBot,
  type OutputOf,
  type Verdict,
} from '@precedent/contracts';
import { confirmLease } from '@precedent/records';
import { Distilling } from '../learning/distilling.service.js';
import { checkReport } from './check-report.js';
import { Verdicts } from './verdicts.service.js';
import type { Visit } from './visit.js';

/** Less than the bus goes on retrying, so that the last attempt settles for stock phrases. */
const WAIT_FOR_MODEL_MS = 10 * 60_000;
/** Each costs a model call, and a public repository lets anybody open a pull request. */
const MAX_MESSAGES_OF_AN_OUTSIDER = 10;

const NOT_A_TEACHER =
  'Only people with write access, or those whom the operator has listed, can teach me. Nothing was changed.';
const TO_OVERRULE = 'Say it again to overrule that.';

/** What people say to the bot. It answers questions and records verdicts, and never argues. */
@Injectable()
export class Conversation {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly verdicts: Verdicts,
    private readonly distilling: Distilling,
  ) {}

  /** A key for each new comment that asks for a review, and may. */
  async reviewRequests(visit: Visit): Promise<string[]> {
    const keys: string[] = [];
    for (const said of visit.discussion.messages) {
      const key = `review ${said.comment.id}`;
      if (said.command !== 'review' || visit.pull.state !== 'open' || visit.handled.includes(key)) continue;
      if (await this.mayUseBot(visit, said)) keys.push(key);
    }
    return keys;
  }

  /** A comment that has to wait, as for a model, does not hold up the others. */
  async handleMessages(visit: Visit): Promise<void> {
    const failures: unknown[] = [];
    for (const said of visit.discussion.messages) {
      const { command, comment, isAnswered } = said;
      if (command === 'review' || isAnswered) continue;
      const act = (): Promise<void> =>
        command && command !== 'ask' ? this.runCommand(visit, said) : this.handleFreeText(visit, said);
      await visit.once(`comment ${comment.id}`, act).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  private async runCommand(visit: Visit, said: MessageToBot): Promise<void> {
    const {
      command,
      comment: { url },
    } = said;
    if (!(await this.mayTeach(visit, said))) {
      if (await this.mayUseBot(visit, said)) await this.reply(visit, said, NOT_A_TEACHER);
    } else if (command === 'accept' || command === 'reject') {
      await this.runVerdictCommand(visit, said, command);
    } else if (command === 'learn') {
      await this.bus.publish(
        LearningRequested,
        { repository: visit.ref, runId: url, reportIn: visit.ref.number },
        url,
      );
      await this.reply(
        visit,
        said,
        "I will read this repository's documents and past threads, behind live reviews. I will say here what I learned and spent.",
      );
    } else await this.remember(visit, said);
  }

  private async remember(visit: Visit, said: MessageToBot): Promise<void> {
    const { scope } = visit;
    const { author, url } = said.comment;
    const { ownWords: text } = await this.read(visit, said);
    if (!/[\p{L}\p{N}]/u.test(text)) {
      await this.reply(visit, said, 'Give the rule too: `@precedent remember <rule>`');
      return;
    }
    const { memory } = await this.bus.request(AddMemory, { scope, text, url, by: author.login });
    const isDistilled = await this.distilling.runFor(scope, memory.id);
    let rule = await this.bus.request(GetMemory, { scope, id: memory.id });
    // The team may have had this rule already, in other words.
    if (rule.status === 'merged' && rule.replacedBy)
      rule = await this.bus.request(GetMemory, { scope, id: rule.replacedBy });
    await this.reply(visit, said, `Remembered as \`${rule.id}\`. ${checkReport(rule.check, isDistilled)}`);
  }

  private async runVerdictCommand(visit: Visit, said: MessageToBot, verdict: Verdict): Promise<void> {
    const { ownWords: text } = await this.read(visit, said);
    const [, first, rest = ''] = /^`?(\w+)`?[\s,:]*([^]*)/.exec(text) ?? [];
    // Only a finding of this pull request, as the right to teach is a right in this repository.
    const named = visit.discussion.findings.find(({ id }) => id === first);
    const findingId = named?.id ?? (said.about.length === 1 ? said.about[0] : undefined);
    if (findingId === undefined) {
      await this.reply(
        visit,
        said,
        `Which finding? Give the id at its foot: \`@precedent ${verdict} <id> <reason>\``,
      );
      return;
    }
    const hasComment = visit.discussion.findingComments.some(({ finding }) => finding.id === findingId);
    const handled = await this.verdicts.handle(visit, {
      said: { verdict, reason: named ? rest : text },
      by: said.comment.author.login,
      about: [findingId],
      // With no comment of its own to show a rejection, repeating the command could never overrule one.
      overrules: hasComment ? undefined : true,
    });
    if (!handled.inForce) {
      await this.reply(visit, said, 'Another installation raised that finding, so I could not record this.');
    } else if (handled.refusal) {
      await this.reply(visit, said, `${handled.refusal}\n\n${TO_OVERRULE}`);
    } else if (!hasComment) {
      await this.reply(visit, said, 'Recorded. The summary shows it after the next review.');
    }
  }

  private async handleFreeText(visit: Visit, said: MessageToBot): Promise<void> {
    if (!(await this.mayUseBot(visit, said))) return;
    const message = await this.read(visit, said);
    const change = await this.changeForModel(visit);
    const mayWait = Date.now() - Date.parse(said.comment.createdAt) < WAIT_FOR_MODEL_MS;
    const handled = await this.verdicts.handle(visit, {
      said: { ...message, scope: visit.scope, change, useModel: change !== undefined, mayWait },
      by: said.comment.author.login,
      mayGive: (await this.mayTeach(visit, said)) ? undefined : [],
      about: said.about,
    });
    if (handled.refusal) {
      await this.reply(visit, said, `${handled.refusal}\n\n${TO_OVERRULE}`);
    } else if (handled.intent === 'question' && handled.answer) {
      await this.reply(visit, said, handled.answer, handled.citations);
    } else if (handled.intent === 'unread' && said.command === 'ask') {
      await this.reply(visit, said, 'No model could answer that just now. Ask again in a new comment.');
    }
  }

  private read({ ref }: Visit, { comment }: MessageToBot): Promise<OutputOf<typeof ReadMessage>> {
    return this.bus.request(ReadMessage, { ref, commentId: comment.id }, PATIENTLY);
  }

  /** Undefined when there is no model, or the code cannot be fetched for it. */
  private async changeForModel({ ref, pull }: Visit): Promise<ChangeRef | undefined> {
    if (!(await this.distilling.hasModel())) return undefined;
    try {
      return await this.bus.request(PinPull, { ref, pull }, PATIENTLY);
    } catch (error) {
      if (hasCode(error, 'unavailable', 'too-large', 'not-found')) return undefined;
      throw error;
    }
  }

  /** The bot works for teachers, and for a pull request's own author up to a limit. */
  private async mayUseBot(visit: Visit, said: MessageToBot): Promise<boolean> {
    const { author } = said.comment;
    const theirs = visit.discussion.messages.filter(({ comment }) => comment.author.id === author.id);
    const isAuthor = author.id === visit.pull.author.id;
    return (isAuthor && theirs.indexOf(said) < MAX_MESSAGES_OF_AN_OUTSIDER) || this.mayTeach(visit, said);
  }

  private mayTeach({ ref }: Visit, { comment }: MessageToBot): Promise<boolean> {
    return this.bus.request(MayTeach, { repository: ref, account: comment.author });
  }

  private async reply(
    { ref }: Visit,
    { comment }: MessageToBot,
    text: string,
    citations: Citation[] = [],
  ): Promise<void> {
    if (!this.settings.hosts.postWithoutModel && !(await this.distilling.hasModel())) return;
    await confirmLease();
    await this.bus.request(PostReply, { ref, commentId: comment.id, text, citations }, PATIENTLY);
  }
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { Settings } from '@precedent/config';
import {
  AddMemory,
  hasCode,
  LearningRequested,
  PATIENTLY,
  ReadReply,
  type ChangeRef,
  type Citation,
  type OutputOf,
  type Verdict,
} from '@precedent/contracts';
import { redact, redactFields } from '@precedent/redaction';
import { renderReply } from '@precedent/report';
import { clip } from '../change/clip.js';
import type { Said } from '../pulls/discussion.js';
import { marked, unmarked } from '../pulls/markers.js';
import { PullChanges } from '../pulls/pull-changes.service.js';
import type { Visit } from '../pulls/visit.js';
import { Distilling } from './distilling.service.js';
import { readMessage, type Message } from './messages.js';
import { Teachers } from './teachers.service.js';
import { Verdicts } from './verdicts.service.js';

const MESSAGE_LENGTH = 4000;
const THREAD_MESSAGES = 12;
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
    private readonly changes: PullChanges,
    private readonly teachers: Teachers,
    private readonly verdicts: Verdicts,
    private readonly distilling: Distilling,
  ) {}

  /** A key for each comment that asks for a review, and may. */
  async reviewRequests(visit: Visit): Promise<string[]> {
    const keys: string[] = [];
    for (const [said, { command }] of addressed(visit)) {
      if (command === 'review' && visit.pull.state === 'open' && (await this.maySpend(visit, said)))
        keys.push(`review ${said.comment.id}`);
    }
    return keys;
  }

  /** A comment that has to wait, as for a model, does not hold up the others. */
  async hear(visit: Visit): Promise<void> {
    const failures: unknown[] = [];
    for (const [said, { command, text: written }] of addressed(visit)) {
      if (command === 'review' || visit.discussion.hasAnswered(said.comment)) continue;
      const act = async (): Promise<void> => {
        const message = { command, text: clip((await redact(written)).text, MESSAGE_LENGTH) };
        await (command && command !== 'ask'
          ? this.obey(visit, said, message)
          : this.understand(visit, said, message));
      };
      await visit.once(`comment ${said.comment.id}`, act).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  private async obey(visit: Visit, said: Said, { command, text }: Message): Promise<void> {
    const { ref, scope } = visit;
    const { author, url } = said.comment;
    if (!(await this.teachers.include(ref, author))) {
      if (await this.maySpend(visit, said)) await this.say(visit, said, NOT_A_TEACHER);
    } else if (command === 'accept' || command === 'reject') {
      await this.obeyVerdict(visit, said, command, text);
    } else if (command === 'learn') {
      await this.bus.publish(LearningRequested, { repository: ref, runId: url }, url);
      await this.say(
        visit,
        said,
        "I will read this repository's documents and past threads, behind live reviews.",
      );
    } else if (!/[\p{L}\p{N}]/u.test(text)) {
      await this.say(visit, said, 'Give the rule too: `@precedent remember <rule>`');
    } else {
      const { memory } = await this.bus.request(AddMemory, { scope, text, url, by: author.login });
      await this.distilling.request(scope, memory.id);
      await this.say(visit, said, `Remembered as \`${memory.id}\`.`);
    }
  }

  private async obeyVerdict(visit: Visit, said: Said, verdict: Verdict, text: string): Promise<void> {
    const [, first, rest = ''] = /^`?(\w+)`?[\s,:]*([^]*)/.exec(text) ?? [];
    // Only a finding of this pull request, as the right to teach is a right in this repository.
    const named = visit.discussion.tracking.findings.find(({ id }) => id === first);
    const findingId = named?.id ?? (said.about.length === 1 ? said.about[0]?.finding.id : undefined);
    if (findingId === undefined) {
      await this.say(
        visit,
        said,
        `Which finding? Give the id at its foot: \`@precedent ${verdict} <id> <reason>\``,
      );
      return;
    }
    const by = said.comment.author.login;
    const hasComment = visit.discussion.findings.some(({ finding }) => finding.id === findingId);
    // With no comment of its own to show a rejection, repeating the command could never overrule one.
    const overrule = hasComment ? undefined : 'always';
    const outcome = await this.verdicts.record(visit, {
      findingId,
      verdict,
      reason: named ? rest : text,
      by,
      overrule,
    });
    if (outcome.is === 'unknown') {
      await this.say(visit, said, 'Another installation raised that finding, so I could not record this.');
    } else if (outcome.is === 'refused') {
      await this.say(visit, said, `${outcome.why}\n\n${TO_OVERRULE}`);
    } else if (!hasComment) {
      await this.say(visit, said, 'Recorded. The summary shows it after the next review.');
    }
  }

  private async understand(visit: Visit, said: Said, { command, text }: Message): Promise<void> {
    if (!(await this.maySpend(visit, said))) return;
    const { author } = said.comment;
    const { intent, answer, citations, byModel, ...read } = await this.read(visit, said, text);
    const findingId = said.about.length === 1 ? said.about[0]?.finding.id : read.findingId;
    if (intent === 'accept' || intent === 'reject') {
      if (findingId === undefined || !(await this.teachers.include(visit.ref, author))) return;
      const outcome = await this.verdicts.record(visit, {
        findingId,
        verdict: intent,
        reason: text,
        by: author.login,
      });
      if (outcome.is === 'refused') await this.say(visit, said, `${outcome.why}\n\n${TO_OVERRULE}`);
    } else if (intent === 'question' && answer) {
      await this.say(visit, said, answer, citations);
    } else if (command === 'ask' && !byModel) {
      await this.say(visit, said, 'No model could answer that just now. Ask again in a new comment.');
    }
  }

  private async read(
    visit: Visit,
    { thread, comment, about }: Said,
    ownWords: string,
  ): Promise<OutputOf<typeof ReadReply>> {
    const { scope, discussion } = visit;
    const upToIt = thread.comments.slice(0, thread.comments.indexOf(comment) + 1);
    const change = await this.changeForModel(visit);
    const asked = await redactFields(ReadReply.input, {
      scope,
      change,
      useModel: change !== undefined,
      ownWords,
      mayWait: Date.now() - Date.parse(comment.createdAt) < WAIT_FOR_MODEL_MS,
      findings: about.length > 1 ? about.map(({ finding }) => finding) : [],
      questions: [],
      place: thread.anchor && { path: thread.anchor.path, line: thread.anchor.line },
      messages: upToIt
        .filter((_, at) => at === 0 || at > upToIt.length - THREAD_MESSAGES)
        .map((one) => ({
          from: discussion.isOurs(one) ? ('bot' as const) : ('person' as const),
          text: unmarked(one.body),
        })),
    });
    const messages = asked.messages.map((one) => ({ ...one, text: clip(one.text, MESSAGE_LENGTH) }));
    return this.bus.request(ReadReply, { ...asked, messages }, PATIENTLY);
  }

  /** Undefined when there is no model, or the code cannot be fetched for it. */
  private async changeForModel({ ref, pull }: Visit): Promise<ChangeRef | undefined> {
    if (!(await this.distilling.hasModel())) return undefined;
    try {
      return await this.changes.pin(ref, pull);
    } catch (error) {
      if (hasCode(error, 'unavailable', 'too-large', 'not-found')) return undefined;
      throw error;
    }
  }

  /** The bot works for teachers, and for a pull request's own author up to a limit. */
  private async maySpend(visit: Visit, said: Said): Promise<boolean> {
    const { author } = said.comment;
    const theirs = addressed(visit).flatMap(([other]) =>
      other.comment.author.id === author.id ? other.comment.id : [],
    );
    const isAuthor = author.id === visit.pull.author.id;
    return (
      (isAuthor && theirs.indexOf(said.comment.id) < MAX_MESSAGES_OF_AN_OUTSIDER) ||
      this.teachers.include(visit.ref, author)
    );
  }

  private async say(
    { host, ref }: Visit,
    { thread, comment }: Said,
    text: string,
    citations: Citation[] = [],
  ): Promise<void> {
    if (!this.settings.hosts.postWithoutModel && !(await this.distilling.hasModel())) return;
    await host.reply(ref, thread, marked(renderReply(text, citations), { is: 'reply', to: comment.id }));
  }
}

/** The comments that mention the bot, or follow one of its findings. */
function addressed({ discussion }: Visit): [Said, Message][] {
  return discussion.said
    .filter(({ comment }) => discussion.isPerson(comment.author))
    .map((said): [Said, Message] => [said, readMessage(said.comment.body, discussion.self)])
    .filter(([{ about }, { command, text }]) => command !== undefined || (about.length > 0 && text !== ''));
}

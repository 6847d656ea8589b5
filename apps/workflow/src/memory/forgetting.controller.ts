import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  BlankVerdicts,
  DeleteMemory,
  DeletePerson,
  EraseTraces,
  ForgetMemory,
  ForgetPerson,
  GetMemory,
  inBatches,
  nameKey,
  PATIENTLY,
  personDigest,
  PlanMemoryErasure,
  PlanPersonErasure,
  type ErasedMemory,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { Records } from '@precedent/records';
import { redactFields } from '@precedent/redaction';
import { setStatus } from './set-status.js';

type Blanking = OutputOf<typeof BlankVerdicts>;
type Blanked = Blanking['blanked'];
type Target = InputOf<typeof BlankVerdicts>['target'];

/**
 * Forgets a memory or a person. Copies go first and the record last, so a forgetting that fails halfway can be asked
 * for again. Reviews are then erased once more, for one that began in between and could still recall the memory.
 */
@Controller()
export class ForgettingController {
  constructor(
    private readonly bus: Bus,
    private readonly records: Records,
  ) {}

  @MessagePattern(ForgetMemory.name)
  async memory(@Payload() input: InputOf<typeof ForgetMemory>): Promise<OutputOf<typeof ForgetMemory>> {
    const { scope, id: name, by } = await redactFields(ForgetMemory.input, input);
    const { id, findingId } = await this.bus.request(GetMemory, { scope, id: name });
    const target = { scope, id };
    // What a verdict did must not outlast it.
    if (findingId) await setStatus(this.bus, { ...target, by, status: 'retired' });

    const { erased, sources } = await this.eraseCopies(
      (blanked) => this.bus.request(PlanMemoryErasure, { ...target, blanked }, PATIENTLY),
      target,
    );
    await this.discardDeadLetters(erased.flatMap(({ passages }) => passages));
    const forgotten = await this.bus.request(DeleteMemory, { ...target, by, blanked: sources }, PATIENTLY);
    await this.eraseInReviews(erased);
    await this.records.compact();
    return forgotten;
  }

  @MessagePattern(ForgetPerson.name)
  async person(
    @Payload() { person, by }: InputOf<typeof ForgetPerson>,
  ): Promise<OutputOf<typeof ForgetPerson>> {
    const { erased } = await this.eraseCopies((blanked) =>
      this.bus.request(PlanPersonErasure, { person, blanked }, PATIENTLY),
    );
    await this.discardDeadLetters([
      ...erased.flatMap(({ passages }) => passages),
      JSON.stringify(nameKey(person)),
    ]);
    const counts = await this.bus.request(DeletePerson, { person, by }, PATIENTLY);
    await this.eraseInReviews(erased);
    await this.bus.request(EraseTraces, { memories: [], person: personDigest(person) }, PATIENTLY);
    await this.records.compact();
    return counts;
  }

  /**
   * A memory's words pass into a finding, from there into a verdict, from that into a lesson, and on into more findings.
   * So memory is asked for its plan again after each round, until the plan holds nothing new.
   * The blanked verdicts may not fit one message. Each batch goes with the `sources`, those that lessons were worded from.
   */
  private async eraseCopies(
    plan: (blanked: Blanked) => Promise<OutputOf<typeof PlanMemoryErasure>>,
    target?: Target,
  ): Promise<{ erased: ErasedMemory[]; sources: Blanked }> {
    const erased = new Map<string, ErasedMemory>();
    const blanked = new Map<string, Blanked[number]>();
    const sourceKeys = new Set<string>();
    for (;;) {
      const sources = [...blanked.values()].filter((verdict) => sourceKeys.has(keyOf(verdict)));
      const unplanned = blanked.values().filter((verdict) => !erased.has(keyOf(verdict)));
      const fresh: ErasedMemory[] = [];
      for (const batch of atLeastOneBatch(unplanned)) {
        for (const memory of (await plan([...new Set([...sources, ...batch])])).memories) {
          if (erased.has(keyOf(memory))) continue;
          erased.set(keyOf(memory), memory);
          fresh.push(memory);
        }
      }
      if (fresh.length === 0) return { erased: [...erased.values()], sources };
      for (const batch of inBatches(fresh)) {
        for (const blanking of await this.eraseInFindings(batch, target)) {
          for (const source of blanking.lessonSources) sourceKeys.add(keyOf(source));
          // A verdict that is blanked a second time no longer has its title.
          for (const verdict of blanking.blanked)
            if (!blanked.has(keyOf(verdict))) blanked.set(keyOf(verdict), verdict);
        }
      }
    }
  }

  /** Erases these memories' words in reviews, and then in the verdicts on the findings that had them. */
  private async eraseInFindings(batch: ErasedMemory[], target: Target): Promise<Blanking[]> {
    const erased = await this.bus.request(EraseTraces, { memories: batch }, PATIENTLY);
    const memories = batch.map(({ id, within, except }) => ({ id, within, except }));
    const blankings: Blanking[] = [];
    // A verdict may cite one of the memories even where reasoning found no finding.
    for (const findings of atLeastOneBatch(erased.findings))
      blankings.push(await this.bus.request(BlankVerdicts, { memories, findings, target }, PATIENTLY));
    return blankings;
  }

  private async eraseInReviews(erased: readonly ErasedMemory[]): Promise<void> {
    for (const memories of inBatches(erased)) await this.bus.request(EraseTraces, { memories }, PATIENTLY);
  }

  /** Events carry ids, but the error that a service gave up with may quote anything, and says nothing of its source. */
  private async discardDeadLetters(passages: readonly string[]): Promise<void> {
    const forms = passages.flatMap((passage) => [passage, JSON.stringify(passage).slice(1, -1)]);
    for (const { id, payload, message } of await this.bus.deadLetters()) {
      const text = `${payload}\n${message}`.toLowerCase();
      if (forms.some((form) => text.includes(form.toLowerCase()))) await this.bus.discardDeadLetter(id);
    }
  }
}

function atLeastOneBatch<T>(items: Iterable<T>): T[][] {
  const [first = [], ...others] = inBatches(items);
  return [first, ...others];
}

function keyOf({ scope, id }: { scope: string; id: string }): string {
  return `${id} ${scope}`;
}

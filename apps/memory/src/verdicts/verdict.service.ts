import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  Finding,
  GetFinding,
  PrecedentError,
  type InputOf,
  type OutputOf,
  type Reach,
  type RecordVerdict,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { counter } from '@precedent/telemetry';
import { acceptanceOf, impliedReach, objectionTo } from '../checks/check-verdicts.js';
import { ChecksService } from '../checks/checks.service.js';
import { LifeCycle } from '../life-cycle/life-cycle.service.js';
import { bookkeeping, confirm, retire } from '../life-cycle/transitions.js';
import { noteOf, type Draft, type Note } from '../store/draft.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { acceptanceDraft, rejectionDraft, type Given, type Raised } from './verdict-drafts.js';

type Recorded = Omit<OutputOf<typeof RecordVerdict>, 'scope' | 'finding'>;

const countVerdict = counter(
  'precedent_verdicts_total',
  'Verdicts on findings, by what raised the finding. A repeat is not counted.',
  ['verdict', 'source'],
);

/** A verdict is a memory of its own, and counts for or against the memories that its finding cited. */
@Injectable()
export class VerdictService {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly lifeCycle: LifeCycle,
    private readonly checks: ChecksService,
  ) {
    countVerdict.expect({ verdict: ['accept', 'reject'], source: Finding.shape.source.options });
  }

  async record(input: InputOf<typeof RecordVerdict>): Promise<OutputOf<typeof RecordVerdict>> {
    const found = await this.bus.request(GetFinding, { findingId: input.findingId });
    if (input.scope !== undefined && input.scope !== found.scope) {
      throw new PrecedentError('not-found', `No review in ${input.scope} has raised that finding.`);
    }
    const raised = await redactFields(GetFinding.output, found);
    if (input.isImplied && (await this.stands('rejection', raised))) {
      return { scope: raised.scope, finding: raised.finding, lifted: [], retired: [], notices: [] };
    }
    const reason = input.reason?.trim() ? input.reason.trim() : undefined;
    const given = { by: input.by, reason, createdAt: new Date().toISOString() };
    const rejects = input.verdict === 'reject';
    const isRepeat = await this.stands(rejects ? 'rejection' : 'acceptance', raised);
    const recorded = await (rejects ? this.reject(raised, given, input.reach) : this.accept(raised, given));
    if (!isRepeat) countVerdict({ verdict: input.verdict, source: raised.finding.source });
    return { scope: raised.scope, finding: raised.finding, ...recorded };
  }

  private async stands(kind: 'rejection' | 'acceptance', { scope, finding }: Raised): Promise<boolean> {
    return (await this.store.get(scope, verdictId(kind, finding.id)))?.status === 'active';
  }

  private async reject(raised: Raised, given: Given, reach: Reach | undefined): Promise<Recorded> {
    const { scope, finding } = raised;
    const note = noteOf(given.by, `Finding ${finding.id} was rejected.`);
    const cited = (await this.store.getMany(scope, finding.citedMemoryIds)).filter(
      ({ kind, status }) => kind !== 'rejection' && status === 'active',
    );
    const { memory, notices } = await this.writer.save(
      scope,
      rejectionDraft(raised, given, reach ?? impliedReach(finding, given.reason)),
      ...(await this.withdraw(scope, verdictId('acceptance', finding.id), note)),
      ...cited.flatMap(({ id }) => objectionTo(id, finding, note)),
    );
    notices.push(...(await this.checks.afterRejection(scope, memory.id, cited, note)));
    const afterwards = await this.store.getMany(
      scope,
      cited.map(({ id }) => id),
    );
    const retired = afterwards.filter(({ status }) => status === 'retired').map(({ id }) => id);
    return { rejection: memory, lifted: [], retired, notices };
  }

  private async accept(raised: Raised, given: Given): Promise<Recorded> {
    const { scope, finding, author, pr, url } = raised;
    const note = noteOf(given.by, `Finding ${finding.id} was accepted.`);
    const acceptance = acceptanceDraft(raised, given);
    const rejectionId = verdictId('rejection', finding.id);
    const lifting = await this.withdraw(scope, rejectionId, note);
    const evidence = {
      memoryId: acceptance.id,
      findingId: finding.id,
      path: finding.path,
      by: given.by,
      author,
      pr,
      url,
    };
    const { notices } = await this.writer.saveAll(scope, [
      acceptance,
      ...lifting,
      ...finding.citedMemoryIds.flatMap((id) => [
        confirm(id, [{ ...evidence, at: given.createdAt }], note),
        bookkeeping(id, (memory) => ({ ...memory, objections: [] })),
        ...acceptanceOf(id, finding, note),
      ]),
    ]);
    return { lifted: lifting.length > 0 ? [rejectionId] : [], retired: [], notices };
  }

  /** Retires the opposite verdict, if there is one, with the lessons that rest on it alone. */
  private async withdraw(scope: string, id: string, note: Note): Promise<Draft[]> {
    const verdict = await this.store.get(scope, id);
    if (verdict?.status !== 'active') return [];
    return [retire(id, note), ...(await this.lifeCycle.orphansOf(scope, [verdict], note))];
  }
}

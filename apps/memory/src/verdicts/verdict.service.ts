import { Injectable } from '@nestjs/common';
import {
  Finding,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
  type RecordOutcomes,
  type SetMemoryStatus,
  type StoreVerdict,
} from '@precedent/contracts';
import { Records, withLease } from '@precedent/records';
import { counter } from '@precedent/telemetry';
import { LifeCycleService } from '../life-cycle/life-cycle.service.js';
import { restore, retire, retiredFor } from '../life-cycle/transitions.js';
import { noteOf, type Draft, type Note } from '../store/draft.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { isSecurityFinding, present } from '../store/present.js';
import { describeVerdict, findingIdOf, type VerdictRecord } from '../store/verdict-record.js';
import { MemoryWriter, type Revised } from '../writing/memory.writer.js';
import { refuseConflict } from './conflict.js';
import { VerdictEffects, type Effects } from './effects.service.js';
import { acceptanceDraft, givenNote, rejectionDraft } from './verdict-drafts.js';

type Kind = VerdictRecord['kind'];
type Recorded = OutputOf<typeof StoreVerdict>;
type StatusChange = InputOf<typeof SetMemoryStatus>;

const OPPOSITE = { rejection: 'acceptance', acceptance: 'rejection' } as const;
const ONLY_ITS_OWN_CODE =
  'A security finding is rejected only on its own code, so the reach "kind" was not applied.';

const countVerdict = counter(
  'precedent_verdicts_total',
  'Verdicts on findings, by what raised the finding. A repeat is not counted.',
  ['verdict', 'source'],
);

/** Gives verdicts and undoes them. A verdict is one memory, and all else that it does follows from whether that stands. */
@Injectable()
export class VerdictService {
  constructor(
    private readonly records: Records,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly lifeCycle: LifeCycleService,
    private readonly effects: VerdictEffects,
  ) {
    countVerdict.expect({ verdict: ['accept', 'reject'], source: Finding.shape.source.options });
  }

  record(input: InputOf<typeof StoreVerdict>): Promise<Recorded> {
    const reason = input.reason?.trim() ? input.reason.trim() : undefined;
    return this.inTurn(input.raised.scope, () => this.give({ ...input, reason }));
  }

  recordOutcomes(input: InputOf<typeof RecordOutcomes>): Promise<Effects> {
    return this.inTurn(input.scope, () => this.effects.applyOutcomes(input));
  }

  /** Takes a verdict back, with all that it did. The one that it replaced stands again. */
  undo(verdict: VerdictRecord, change: StatusChange): Promise<Revised> {
    const { scope, by, why } = change;
    return this.inTurn(scope, async () => {
      const note = noteOf(by, why ?? 'The verdict was undone.');
      const opposite = await this.oppositeOf(scope, verdict);
      const wasReplaced = opposite && retiredFor(opposite, givenNote(verdict.kind, findingIdOf(verdict)));
      const drafts = [
        ...(await this.withdrawal(scope, verdict, note)),
        ...(wasReplaced ? await this.revival(scope, opposite, note) : []),
      ];
      return this.revise(change, verdict, drafts, note);
    });
  }

  /** Puts an undone verdict in force again, in place of the opposite one. */
  redo(verdict: VerdictRecord, change: StatusChange): Promise<Revised> {
    const { scope, by, why } = change;
    return this.inTurn(scope, async () => {
      const note = noteOf(by, why ?? 'Restored on request.');
      const opposite = await this.oppositeOf(scope, verdict);
      const replacing = { ...note, reason: givenNote(verdict.kind, findingIdOf(verdict)) };
      const drafts = [
        ...(await this.revival(scope, verdict, note)),
        ...(opposite ? await this.withdrawal(scope, opposite, replacing) : []),
      ];
      return this.revise(change, verdict, drafts, note);
    });
  }

  private async give(input: InputOf<typeof StoreVerdict>): Promise<Recorded> {
    const { raised, by, reason } = input;
    const { scope, finding } = raised;
    const kind: Kind = input.verdict === 'reject' ? 'rejection' : 'acceptance';
    const inForce = await this.store.verdictOn(scope, finding.id);
    if (input.isImplied && inForce?.kind === 'rejection')
      return { scope, finding, lifted: [], retired: [], notices: [] };

    const isSecurity = kind === 'rejection' && isSecurityFinding(finding);
    const reach = isSecurity ? 'once' : input.reach;
    refuseConflict(inForce, { ...input, reach });

    const given = { by, reason, createdAt: new Date().toISOString() };
    const note = noteOf(by, givenNote(kind, finding.id));
    const isNew = inForce?.kind !== kind;
    const { memory, outcome, notices } = await this.writer.save(
      scope,
      kind === 'rejection' ? rejectionDraft(raised, given, reach) : acceptanceDraft(raised, given),
      ...(inForce && isNew ? await this.withdrawal(scope, inForce, note) : []),
    );
    const effects = await this.effects.apply(scope, finding, isNew, note);
    if (isNew) countVerdict({ verdict: input.verdict, source: finding.source });

    const replaced = inForce && inForce.by !== by && outcome !== 'unchanged' && inForce.kind === 'rejection';
    return {
      scope,
      finding,
      rejection: kind === 'rejection' ? memory : undefined,
      lifted: inForce?.kind === 'rejection' && isNew ? [inForce.id] : [],
      retired: effects.retired,
      notices: [
        ...new Set([...notices, ...effects.notices]),
        ...(isSecurity && input.reach === 'kind' ? [ONLY_ITS_OWN_CODE] : []),
        ...(replaced ? [`This overrules another person's verdict. ${describeVerdict(inForce)}`] : []),
      ],
    };
  }

  private async revise(
    change: StatusChange,
    verdict: VerdictRecord,
    drafts: Draft[],
    note: Note,
  ): Promise<Revised> {
    const { scope } = change;
    const { outcomes, notices } = await this.writer.saveAll(scope, drafts);
    const outcome = outcomes.includes('updated') ? 'updated' : 'unchanged';
    const finding = verdict.kind === 'rejection' ? verdict.verdict.finding : change.finding;
    const effects = finding && (await this.effects.apply(scope, finding, outcome === 'updated', note));
    const memory = present(scope, await this.store.find(scope, verdict.id));
    return { memory, outcome, notices: [...new Set([...notices, ...(effects?.notices ?? [])])] };
  }

  private async withdrawal(scope: string, verdict: MemoryRecord, note: Note): Promise<Draft[]> {
    return [retire(verdict.id, note), ...(await this.lifeCycle.orphansOf(scope, [verdict], note))];
  }

  private async revival(scope: string, verdict: MemoryRecord, note: Note): Promise<Draft[]> {
    return [restore(verdict.id, note), ...(await this.lifeCycle.revivalsOf(scope, [verdict], note))];
  }

  private oppositeOf(scope: string, verdict: VerdictRecord): Promise<MemoryRecord | undefined> {
    return this.store.get(scope, verdictId(OPPOSITE[verdict.kind], findingIdOf(verdict)));
  }

  /** Two people may judge one finding at the same moment, or two findings that cite one rule. */
  private inTurn<T>(scope: string, work: () => Promise<T>): Promise<T> {
    return withLease(this.records, ['verdicts', scope], work);
  }
}

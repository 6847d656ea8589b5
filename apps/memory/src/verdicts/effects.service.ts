import { Injectable } from '@nestjs/common';
import {
  isLesson,
  type FindingFacts,
  type InputOf,
  type MemoryRecord,
  type RecordOutcomes,
} from '@precedent/contracts';
import { confirm, evidenceFrom, revision } from '../life-cycle/transitions.js';
import { mutedNotice } from '../scopes/muted-memories.service.js';
import { SharingService } from '../scopes/sharing.service.js';
import { PRECEDENT, type Draft, type Note } from '../store/draft.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { noteOutcome } from './outcomes.js';
import { findingsJudgedOn, noteVerdict, recount } from './tally.js';

export interface Effects {
  /** The ids of the memories that have just retired. */
  readonly retired: string[];
  readonly notices: string[];
}

/** Keeps the memories that a finding cited in step with its verdict and its outcome. Safe to repeat. */
@Injectable()
export class VerdictEffects {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly sharing: SharingService,
  ) {}

  /** `isNew` is false for a repeat, which keeps its place in a run of rejections. */
  async apply(scope: string, finding: FindingFacts, isNew: boolean, note: Note): Promise<Effects> {
    const verdicts = await this.store.getMany(scope, [
      verdictId('rejection', finding.id),
      verdictId('acceptance', finding.id),
    ]);
    const inForce = verdicts.find(({ status }) => status === 'active');
    const cited = await this.citedBy(scope, finding);
    const counting = (memory: MemoryRecord): Draft[] => {
      if (!inForce || (!isNew && findingsJudgedOn(memory).includes(finding.id))) return [];
      const isRejected = inForce.kind === 'rejection';
      return [
        ...noteVerdict(memory.id, finding, isRejected, note.by),
        ...(isRejected ? [] : [confirm(memory.id, [evidenceFrom(inForce)], note)]),
      ];
    };
    const undone = verdicts.filter(({ status }) => status === 'retired');
    const counted = await this.writer.saveAll(scope, [
      ...cited.flatMap(counting),
      ...(await this.withoutEvidence(scope, undone, note)),
    ]);
    const recounted = await this.recount(scope, cited, note);
    const muted = inForce?.kind === 'rejection' ? await this.mutedNotices(scope, finding) : [];
    return { ...recounted, notices: [...new Set([...counted.notices, ...recounted.notices, ...muted])] };
  }

  async applyOutcomes({ scope, pr, url, findings }: InputOf<typeof RecordOutcomes>): Promise<Effects> {
    const at = new Date().toISOString();
    const cited = new Map<string, MemoryRecord>();
    const drafts: Draft[] = [];
    for (const finding of findings) {
      const { findingId } = finding;
      const verdict = await this.store.verdictOn(scope, findingId);
      // A verdict says more than silence does, and counts already.
      if (verdict && finding.outcome === 'ignored') continue;
      for (const memory of await this.citedBy(scope, finding)) {
        cited.set(memory.id, memory);
        drafts.push(noteOutcome(memory.id, { findingId, pr, outcome: finding.outcome, at }, url));
      }
    }
    const noted = await this.writer.saveAll(scope, drafts);
    const note = { by: PRECEDENT, reason: `A finding that cited it was acted on in #${pr}.` };
    const recounted = await this.recount(scope, [...cited.values()], note);
    return { ...recounted, notices: [...new Set([...noted.notices, ...recounted.notices])] };
  }

  /** For each cited memory of another scope that this one's rejections keep from being used here. */
  private async mutedNotices(scope: string, { citedMemoryIds }: FindingFacts): Promise<string[]> {
    const cited = await Promise.all(citedMemoryIds.map((id) => this.sharing.find(scope, id)));
    return cited.flatMap((one) => (one?.mutedBy ? mutedNotice(one.memory.id, scope, one.mutedBy) : []));
  }

  /** Of every status, since a verdict may be what retired them. */
  private async citedBy(
    scope: string,
    { citedMemoryIds }: Pick<FindingFacts, 'citedMemoryIds'>,
  ): Promise<MemoryRecord[]> {
    const found = await Promise.all(citedMemoryIds.map((id) => this.store.follow(scope, id, 'merged')));
    return found.flatMap((memory) => (memory && memory.kind !== 'rejection' ? memory : []));
  }

  /** A lesson that was worded from a verdict keeps it as its source, and retires with it. */
  private async withoutEvidence(
    scope: string,
    undone: readonly MemoryRecord[],
    { by }: Note,
  ): Promise<Draft[]> {
    if (undone.length === 0) return [];
    const lessons = await this.store.lessons(scope);
    return undone.flatMap(({ id }) =>
      lessons
        .filter(
          ({ evidence, wordedFrom }) =>
            evidence.some(({ memoryId }) => memoryId === id) && !wordedFrom.includes(id),
        )
        .map((lesson) =>
          revision(lesson.id, 'questioned', { by, reason: `${id} no longer stands.` }, (memory) =>
            isLesson(memory)
              ? { ...memory, evidence: memory.evidence.filter(({ memoryId }) => memoryId !== id) }
              : undefined,
          ),
        ),
    );
  }

  private async recount(scope: string, before: readonly MemoryRecord[], note: Note): Promise<Effects> {
    if (before.length === 0) return { retired: [], notices: [] };
    const ids = before.map(({ id }) => id);
    const judged = (await this.store.getMany(scope, ids)).flatMap(findingsJudgedOn);
    const acceptances = await this.store.getMany(
      scope,
      judged.map((findingId) => verdictId('acceptance', findingId)),
    );
    const accepted = new Map(
      acceptances.flatMap((one) =>
        one.kind === 'acceptance' && one.status === 'active' ? [[one.findingId, one.createdAt] as const] : [],
      ),
    );
    const inForce = { rejections: await this.store.rejections(scope), accepted };
    const { notices } = await this.writer.saveAll(
      scope,
      ids.flatMap((id) => recount(id, inForce, note)),
    );

    const retired: string[] = [];
    for (const now of await this.store.getMany(scope, ids)) {
      const was = before.find(({ id }) => id === now.id);
      if (was?.status === 'active' && now.status === 'retired') retired.push(now.id);
      if (was?.status === 'retired' && now.status === 'active') notices.push(`${now.id} is in force again.`);
      if (!was || !isLesson(was) || !isLesson(now) || was.check?.status === now.check?.status) continue;
      notices.push(
        now.check?.status === 'disabled'
          ? `The check of ${now.id} is now off: ${now.check.reason} To turn it on: precedent memory check enable ${now.id}`
          : `The check of ${now.id} is on again.`,
      );
    }
    return { retired, notices };
  }
}

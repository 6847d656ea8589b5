import { Injectable } from '@nestjs/common';
import type { Lesson, Memory, Rejection } from '@precedent/contracts';
import { MAX_OBJECTIONS } from '../life-cycle/transitions.js';
import { PRECEDENT } from '../store/draft.js';
import { LessonsCache } from '../store/lessons-cache.service.js';
import { MemoryStore } from '../store/memory.store.js';

/** For the id of each muted memory, the rejections that mute it, oldest first. */
type Muted = Map<string, Rejection[]>;

/** Another scope's memory is not this one's to retire, so a run of rejections here mutes it only here. */
@Injectable()
export class MutedMemories {
  readonly in: (scope: string) => Promise<Muted>;

  constructor(
    private readonly store: MemoryStore,
    lessons: LessonsCache,
  ) {
    this.in = lessons.view((all, scope) => this.mutedIn(scope, all));
  }

  private async mutedIn(scope: string, lessons: readonly Lesson[]): Promise<Muted> {
    const rejections = lessons
      .filter((lesson) => lesson.kind === 'rejection')
      // Rejecting a check's finding counts against the check alone.
      .filter(({ status, verdict }) => status === 'active' && verdict?.finding.source !== 'check')
      .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
    const citations = rejections.flatMap((rejection) =>
      [...new Set(rejection.verdict?.finding.citedMemoryIds)].map((id) => ({ id, rejection })),
    );
    const often = [...Map.groupBy(citations, ({ id }) => id)].filter(
      ([, cited]) => cited.length >= MAX_OBJECTIONS,
    );
    if (often.length === 0) return new Map();

    // Acceptances lie among the material, which is large, so it is read only when it can matter.
    const acceptances = (await this.store.all(scope)).filter((memory) => memory.kind === 'acceptance');
    const muted: Muted = new Map();
    for (const [id, cited] of often) {
      const accepted = acceptances.filter(
        (one) => one.status === 'active' && one.citedMemoryIds?.includes(id),
      );
      const run = cited
        .map(({ rejection }) => rejection)
        .filter(({ createdAt }) => accepted.every((acceptance) => acceptance.createdAt < createdAt));
      if (run.length >= MAX_OBJECTIONS) muted.set(id, run);
    }
    return muted;
  }
}

export function mutedNotice(id: string, scope: string, run: readonly Rejection[]): string {
  const ids = run.map((rejection) => rejection.id).join(', ');
  return `${id} is no longer used in ${scope}, where ${run.length} findings in a row cited it and were rejected. Undoing those verdicts brings it back: ${ids}.`;
}

/** Another scope's memory as this one sees it, which is as retired if a `run` of rejections mutes it. */
export function asMuted(memory: Memory, scope: string, run: readonly Rejection[] = []): Memory {
  const last = run.at(-1);
  if (!last || memory.status !== 'active') return memory;
  const reason = mutedNotice(memory.id, scope, run);
  const entry = { at: last.createdAt, action: 'retired', by: PRECEDENT, reason } as const;
  return { ...memory, status: 'retired', history: [...memory.history, entry] };
}

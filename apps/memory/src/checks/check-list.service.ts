import { Injectable } from '@nestjs/common';
import { Cache, type CacheSpace } from '@precedent/cache';
import { isLesson, type InputOf, type ListChecks, type OutputOf, type Rejection } from '@precedent/contracts';
import { z } from 'zod';
import { SharingService } from '../scopes/sharing.service.js';
import { isByPerson } from '../store/lesson-check.js';
import { isFromRuleFile } from '../store/lesson-origin.js';
import { MemoryStore } from '../store/memory.store.js';
import { present } from '../store/present.js';
import { ScopeRevisionsStore } from '../store/scope-revisions.store.js';
import { isOnCheck, underRejections } from './rejected-checks.js';

const WEEK_MS = 7 * 24 * 60 * 60_000;

type Checked = OutputOf<typeof ListChecks>['lessons'][number];

/** Which checks a scope has. Every review asks, so the lessons are gone through only after one has changed. */
@Injectable()
export class CheckListService {
  private readonly known: CacheSpace<{ revision: string; ids: string[] }>;

  constructor(
    private readonly store: MemoryStore,
    private readonly revisions: ScopeRevisionsStore,
    private readonly sharing: SharingService,
    cache: Cache,
  ) {
    const schema = z.object({ revision: z.string(), ids: z.array(z.string()) });
    this.known = cache.space({ name: 'memory-checks', version: 1, schema });
  }

  /** `committed` are the checks of a review's committed memory. */
  async list(
    { scope, onlyActive }: InputOf<typeof ListChecks>,
    committed: readonly Checked[] = [],
  ): Promise<Checked[]> {
    const [own, shared] = [
      await this.read(scope, await this.idsIn(scope), onlyActive),
      [...(await this.sharedWith(scope, onlyActive)), ...committed],
    ];
    const needsRejections =
      shared.length > 0 || own.some(({ check }) => check.objections.length > 0 || check.byRejections);
    const rejections = needsRejections ? await this.store.rejections(scope) : [];
    const all = [
      ...own.map((lesson) => ({ ...lesson, check: underRejections(lesson.check, rejections) })),
      ...shared.map((lesson) => asSharedHere(lesson, rejections)),
    ];
    return all.filter(({ check }) => !onlyActive || check.status === 'active' || check.byRejections);
  }

  private async sharedWith(scope: string, onlyActive: boolean): Promise<Checked[]> {
    const shares = await this.sharing.sharedWith(scope);
    return (await Promise.all(shares.map(({ owner, ids }) => this.read(owner, ids, onlyActive)))).flat();
  }

  private async read(scope: string, ids: readonly string[], onlyActive: boolean): Promise<Checked[]> {
    return (await this.store.getMany(scope, ids)).filter(isLesson).flatMap((lesson) => {
      const { check, ...memory } = present(scope, lesson);
      if (onlyActive && isFromRuleFile(lesson) && !isByPerson(check)) return [];
      return check && memory.status === 'active' && memory.kind !== 'rejection' ? { ...memory, check } : [];
    });
  }

  private async idsIn(scope: string): Promise<string[]> {
    const revision = await this.revisions.revision(scope);
    if (!revision) return [];
    const known = await this.known.get([scope]);
    if (known?.revision === revision.id) return known.ids;
    const ids = (await this.store.lessons(scope)).filter(({ check }) => check).map(({ id }) => id);
    if (revision.settled) await this.known.set([scope], { revision: revision.id, ids }, WEEK_MS);
    return ids;
  }
}

/** Another repository's check is not this one's to turn off, so this one's rejections stop it only here. */
function asSharedHere(lesson: Checked, rejections: readonly Rejection[]): Checked {
  const objections = rejections
    .filter((rejection) => isOnCheck(rejection, lesson.id))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .flatMap(({ verdict }) => verdict?.finding.id ?? []);
  const check = { ...lesson.check, objections, judged: undefined, byRejections: undefined };
  return { ...lesson, check: underRejections(check, rejections) };
}

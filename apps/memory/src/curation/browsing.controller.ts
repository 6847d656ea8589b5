import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  CountVerdicts,
  isWithin,
  ListFileMemories,
  ListMemoryScopes,
  ListVerdicts,
  SearchMemories,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { RecallService } from '../recall/recall.service.js';
import { isCopyScope } from '../committed/committed-copies.service.js';
import { SharingService } from '../scopes/sharing.service.js';
import { verdictId } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { MovesStore } from '../store/moves.store.js';
import { present } from '../store/present.js';
import { ScopeRevisionsStore } from '../store/scope-revisions.store.js';
import { aboutFile } from './file-memories.js';
import { verdictOf, verdictsByDay } from './given-verdicts.js';
import { holdingWords, isWanted } from './word-search.js';

type VerdictList = OutputOf<typeof ListVerdicts>;

@Controller()
export class BrowsingController {
  constructor(
    private readonly store: MemoryStore,
    private readonly recall: RecallService,
    private readonly revisions: ScopeRevisionsStore,
    private readonly moves: MovesStore,
    private readonly sharing: SharingService,
  ) {}

  @MessagePattern(ListVerdicts.name)
  async verdicts(
    @Payload() { scope, within, findingIds, rejectionIds }: InputOf<typeof ListVerdicts>,
  ): Promise<VerdictList> {
    // A review stays in its scope when the memory moves on.
    const homes = [scope, ...(await this.moves.onwardFrom(scope)).filter((one) => isWithin(one, within))];
    const ids = new Set(
      findingIds.flatMap((id) => [verdictId('rejection', id), verdictId('acceptance', id)]),
    );
    const verdicts: VerdictList['verdicts'] = [];
    for (const home of homes) {
      const given = (await this.store.getMany(home, [...ids])).flatMap((memory) => verdictOf(memory) ?? []);
      verdicts.push(...given.map((verdict) => ({ ...verdict, scope: home })));
    }
    const shared = (await this.sharing.sharedWith(scope)).flatMap((share) => share.ids);
    const rejections = [...new Set(rejectionIds)].map((id) => this.statusOf(id, homes, shared));
    return { verdicts, rejections: await Promise.all(rejections) };
  }

  @MessagePattern(CountVerdicts.name)
  async count(
    @Payload() { scope, within, from, to }: InputOf<typeof CountVerdicts>,
  ): Promise<OutputOf<typeof CountVerdicts>> {
    const scopes = (scope === undefined ? await this.revisions.scopes() : [scope]).filter(
      (one) => isWithin(one, within) && !isCopyScope(one),
    );
    const given = [];
    for (const one of scopes)
      given.push((await this.store.all(one)).flatMap((memory) => verdictOf(memory) ?? []));
    return { days: verdictsByDay(given.flat()).filter(({ day }) => day >= from && day <= to) };
  }

  @MessagePattern(ListFileMemories.name)
  async ofFile(
    @Payload() { scope, path, limit }: InputOf<typeof ListFileMemories>,
  ): Promise<OutputOf<typeof ListFileMemories>> {
    const found = aboutFile(await this.store.all(scope), path);
    const worded = (kind: keyof typeof found): OutputOf<typeof ListFileMemories>['memories'] =>
      found[kind].slice(0, limit).map((memory) => present(scope, memory));
    return { memories: worded('memories'), reverts: worded('reverts'), fixes: worded('fixes') };
  }

  @MessagePattern(SearchMemories.name)
  async search(@Payload() query: InputOf<typeof SearchMemories>): Promise<OutputOf<typeof SearchMemories>> {
    const { scope, limit } = query;
    const { text } = await redact(query.text);
    const [all, { results, notices }] = await Promise.all([
      this.store.all(scope),
      this.recall.recall({ scope, queries: [{ id: 'search', path: '', hunk: text }], limit, mode: 'fused' }),
    ]);
    const close = results
      .flatMap(({ memories, rejections }) => [...memories, ...rejections])
      .sort((a, b) => b.score - a.score);
    const exact = holdingWords(
      all.map((memory) => present(scope, memory)),
      text,
    ).map((memory) => ({ ...memory, score: 1 }));
    const distinct = Map.groupBy([...exact, ...close], (memory) => `${memory.scope} ${memory.id}`);
    const memories = [...distinct.values()]
      .flatMap((same) => same.slice(0, 1))
      .filter((memory) => isWanted(memory, query));
    return { memories: memories.slice(0, limit), notices };
  }

  @MessagePattern(ListMemoryScopes.name)
  async scopes(
    @Payload() { within }: InputOf<typeof ListMemoryScopes>,
  ): Promise<OutputOf<typeof ListMemoryScopes>> {
    return { scopes: (await this.revisions.scopes()).filter((scope) => isWithin(scope, within)).sort() };
  }

  private async statusOf(
    memoryId: string,
    homes: readonly string[],
    shared: readonly string[],
  ): Promise<VerdictList['rejections'][number]> {
    for (const scope of homes) {
      // One that was merged into another still withholds, through that one.
      const current = await this.store.follow(scope, memoryId, 'merged');
      if (current) return { memoryId, status: current.status, scope };
    }
    return { memoryId, status: shared.includes(memoryId) ? 'active' : 'forgotten' };
  }
}

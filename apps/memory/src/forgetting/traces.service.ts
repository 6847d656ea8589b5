import { Injectable } from '@nestjs/common';
import {
  asPassages,
  isOrganisationScope,
  isWithin,
  organisationOf,
  reaches,
  type BlankVerdicts,
  type ErasedMemory,
  type InputOf,
  type MemoryRecord,
  type OutputOf,
  type PlanMemoryErasure,
} from '@precedent/contracts';
import { wholeOf } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { MovesStore } from '../store/moves.store.js';
import { MemoryWriter } from '../writing/memory.writer.js';
import { blankVerdict, holdsErasedFinding, textsOf } from './plan.js';

export type BlankedVerdicts = OutputOf<typeof BlankVerdicts>['blanked'];
type Erasures = OutputOf<typeof PlanMemoryErasure>['memories'];

/** A memory whose words are to go, in whole or in part. */
export interface Source extends Pick<ErasedMemory, 'keeps'> {
  readonly scope: string;
  readonly memory: MemoryRecord;
  readonly texts: readonly (string | undefined)[];
}

/** Follows a memory's words into other places: it describes them for reasoning to erase, and erases them in verdicts. */
@Injectable()
export class TracesService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly moves: MovesStore,
  ) {}

  /** Which words are to go, and which scopes may have repeated them. */
  async describe(sources: readonly Source[], blanked: BlankedVerdicts): Promise<Erasures> {
    const verdicts: Source[] = [];
    for (const { scope, id, title } of blanked) {
      const memory = await this.store.get(scope, id);
      if (memory) verdicts.push({ scope, memory, texts: [title], keeps: 'reason' });
    }
    const erasures: Erasures = [];
    for (const [scope, some] of Map.groupBy([...sources, ...verdicts], ({ scope }) => scope))
      erasures.push(...(await this.describeIn(scope, some)));
    return erasures;
  }

  async blankVerdicts({
    memories,
    findings,
    target,
  }: InputOf<typeof BlankVerdicts>): Promise<BlankedVerdicts> {
    const blanked: BlankedVerdicts = [];
    for (const scope of await this.scopesWithin(memories.flatMap(({ within }) => within))) {
      const ids = memories.filter((memory) => reaches(memory, scope)).map(({ id }) => id);
      if (ids.length === 0) continue;
      const verdicts = (await this.store.all(scope))
        .filter(({ id }) => scope !== target?.scope || id !== target.id)
        .filter((memory) => holdsErasedFinding(memory, findings, ids));
      await this.writer.saveAll(
        scope,
        verdicts.map(({ id }) => blankVerdict(id)),
      );
      blanked.push(...verdicts.map(({ id, title }) => ({ scope, id, title })));
    }
    return blanked;
  }

  private async describeIn(scope: string, sources: readonly Source[]): Promise<Erasures> {
    const going = new Set(sources.map(({ memory }) => memory.id));
    const all = await this.store.all(scope);
    const shared = new Set(
      all.filter(({ history }) => history.some(({ action }) => action === 'shared')).map(wholeOf),
    );
    // A model that repeats what another memory says too may as well have it from that one.
    const stays = all
      .filter(({ id }) => !going.has(id))
      .flatMap(textsOf)
      .join('\n');
    const homes = [scope, ...(await this.moves.of(scope)).from];

    const erased: Erasures = [];
    for (const { memory, texts, keeps } of sources) {
      const within = homes.map((home) => audienceOf(home, shared.has(wholeOf(memory))));
      // An id comes from a memory's words or source, so another scope may hold its own under the same one.
      const except: string[] = [];
      for (const other of await this.scopesWithin(within))
        if (other !== scope && (await this.store.get(other, memory.id))) except.push(other);
      const passages = asPassages(texts).filter((passage) => !stays.includes(passage));
      erased.push({ scope, id: memory.id, within, except, passages, keeps });
    }
    return erased;
  }

  private async scopesWithin(within: readonly string[]): Promise<Set<string>> {
    if (!within.some((one) => one.endsWith('/'))) return new Set(within);
    return new Set((await this.store.scopes()).values().filter((scope) => isWithin(scope, within)));
  }
}

/** The scopes that may have heard a memory of this one, as `isWithin` takes them. */
function audienceOf(home: string, wasShared: boolean): string {
  if (wasShared) return organisationOf(home) ?? home;
  return isOrganisationScope(home) ? home.slice(0, -1) : home;
}

import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  asPassages,
  EraseTraces,
  inBatches,
  isWithin,
  nameKey,
  organisationOf,
  PATIENTLY,
  personDigest,
  reaches,
  type ErasedFinding,
  type ErasedMemory,
  type MemoryRecord,
} from '@precedent/contracts';
import { Records } from '@precedent/records';
import { SearchIndex } from '@precedent/search-index';
import { MovesStore } from '../moving/moves.store.js';
import { wholeOf } from '../store/ids.js';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { blankVerdict, holdsErasedFinding, textsOf } from './plan.js';

export interface Held {
  readonly scope: string;
  readonly memory: MemoryRecord;
}

/** A memory whose words are to go, in whole or in part. */
export interface Source extends Held, Pick<ErasedMemory, 'keeps'> {
  readonly texts: readonly (string | undefined)[];
}

/** Erases the words that came from some memories: in reviews and findings, in the verdicts on those, and in dead letters. */
@Injectable()
export class TraceEraser {
  constructor(
    private readonly bus: Bus,
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
    private readonly moves: MovesStore,
    private readonly records: Records,
    private readonly index: SearchIndex,
  ) {}

  /** `sourcesGiven` names what is to go, given the verdicts that were blanked so far. It is asked until it names no more. */
  async erase(
    sourcesGiven: (blanked: readonly Held[]) => Promise<Source[]>,
    person?: string,
  ): Promise<ErasedMemory[]> {
    const blanked: Source[] = [];
    const erased: ErasedMemory[] = [];
    const done = new Set<string>();
    for (;;) {
      const sources = new Map(
        [...blanked, ...(await sourcesGiven(blanked))].map((source) => [keyOf(source), source]),
      );
      const fresh = [...sources.values()].filter((source) => !done.has(keyOf(source)));
      if (fresh.length === 0) break;

      const memories: ErasedMemory[] = [];
      for (const [scope, some] of Map.groupBy(fresh, ({ scope }) => scope))
        memories.push(...(await this.describe(scope, some, sources)));
      for (const source of fresh) done.add(keyOf(source));
      erased.push(...memories);

      const findings = await this.sweep(memories);
      for (const scope of await this.scopesWithin(memories.flatMap(({ within }) => within))) {
        const ids = memories.filter((memory) => reaches(memory, scope)).map(({ id }) => id);
        const verdicts = (await this.store.all(scope)).filter(
          (memory) =>
            ids.length > 0 &&
            !sources.has(keyOf({ scope, memory })) &&
            holdsErasedFinding(memory, findings, ids),
        );
        await this.writer.saveAll(
          scope,
          verdicts.map(({ id }) => blankVerdict(id)),
        );
        blanked.push(
          ...verdicts.map((memory): Source => ({ scope, memory, texts: [memory.title], keeps: 'reason' })),
        );
      }
    }
    const passages = erased.flatMap((memory) => memory.passages);
    await this.discardDeadLetters(
      person === undefined ? passages : [...passages, JSON.stringify(nameKey(person))],
    );
    return erased;
  }

  /** Once the records have changed: sweeps again, now for a person's name too, and frees the bytes. */
  async finish(memories: readonly ErasedMemory[], person?: string): Promise<void> {
    await this.sweep(memories);
    if (person !== undefined)
      await this.bus.request(EraseTraces, { memories: [], person: personDigest(person) }, PATIENTLY);
    await this.records.compact();
    await this.index.compact();
  }

  private async sweep(erased: readonly ErasedMemory[]): Promise<ErasedFinding[]> {
    const findings: ErasedFinding[] = [];
    for (const memories of inBatches(erased))
      findings.push(...(await this.bus.request(EraseTraces, { memories }, PATIENTLY)).findings);
    return findings;
  }

  private async describe(
    scope: string,
    sources: readonly Source[],
    going: ReadonlyMap<string, Source>,
  ): Promise<ErasedMemory[]> {
    const all = await this.store.all(scope);
    const shared = new Set(
      all.filter(({ history }) => history.some(({ action }) => action === 'shared')).map(wholeOf),
    );
    // A model that repeats what another memory says too may as well have it from that one.
    const stays = all
      .filter((memory) => !going.has(keyOf({ scope, memory })))
      .flatMap(textsOf)
      .join('\n');
    const homes = [scope, ...(await this.moves.of(scope)).from];

    const erased: ErasedMemory[] = [];
    for (const { memory, texts, keeps } of sources) {
      const within = shared.has(wholeOf(memory)) ? homes.map((home) => organisationOf(home) ?? home) : homes;
      // An id comes from a memory's words or source, so another scope may hold its own under the same one.
      const except: string[] = [];
      for (const other of await this.scopesWithin(within))
        if (other !== scope && (await this.store.get(other, memory.id))) except.push(other);
      const passages = asPassages(texts).filter((passage) => !stays.includes(passage));
      erased.push({ id: memory.id, within, except, passages, keeps });
    }
    return erased;
  }

  private async scopesWithin(within: readonly string[]): Promise<Set<string>> {
    if (!within.some((one) => one.endsWith('/'))) return new Set(within);
    return new Set((await this.store.scopes()).values().filter((scope) => isWithin(scope, within)));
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

function keyOf({ scope, memory }: Held): string {
  return `${memory.id} ${scope}`;
}

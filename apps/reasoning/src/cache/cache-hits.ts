import { digest, type CacheEntry, type Scope } from '@precedent/contracts';
import type { Unit } from '@precedent/source';
import { tokensIn } from '../bundles/passages.js';
import type { Candidate } from '../grounding/candidate.js';
import type { Inspection } from '../passes/find.js';
import { memoryDigest } from '../recall/precedents.js';
import type { CacheClient } from './cache-client.js';
import { Grounds } from './entry-validator.js';
import { MarkerEntries, type Settled } from './marker-entries.js';
import { likenessOf } from './near/likeness.js';
import { revisionOf, type Revision } from './near/revision.js';
import { isLayoutOnly, type KeyedEdit, type Part } from './keys.js';
import type { Saving } from './receipt.js';
import { isWhole, Restorer, type Restored } from './restore.js';

/** What one review takes from earlier readings. Each step is given the parts that are still open, and returns the rest. */
export class Salvage {
  readonly savings = new Map<Unit, Saving>();
  readonly grounds: Grounds;
  readonly marker: MarkerEntries;
  private readonly restorer: Restorer;
  private readonly restored = new Map<KeyedEdit, Settled>();
  private readonly taken = new Map<Part, readonly Restored[]>();

  constructor(
    private readonly inspection: Inspection,
    private readonly cache: CacheClient,
    private readonly reviewId: string,
    scope: Scope,
  ) {
    this.grounds = new Grounds(inspection);
    this.restorer = new Restorer(inspection);
    this.marker = new MarkerEntries(scope, this.grounds, this.restorer);
  }

  /** A finding outside every edit comes back from each edit that it was given to. */
  get candidates(): Candidate[] {
    const all = [...this.taken.values()].flat().flatMap(({ candidates }) => candidates);
    return [...new Map(all.map((one) => [digest([one.path, one.side, one.line, one.title]), one])).values()];
  }

  get questions(): string[] {
    return [...this.taken.values()].flat().flatMap(({ questions }) => questions);
  }

  async fromCache(parts: readonly Part[]): Promise<Part[]> {
    const entries = await this.cache.lookUp(parts.flatMap(({ edits }) => edits.map(({ key }) => key)));
    // A review that is delivered again replays its recorded calls instead, and so still reports what they cost.
    for (const [key, { reviewId }] of entries) if (reviewId === this.reviewId) entries.delete(key);
    return this.withoutLayout(await this.fromMarker(await this.from(entries, parts, 'cached')));
  }

  /** Every edit whose entry holds: one that this review has just made, or else one that it reused. */
  async settled(parts: readonly Part[], made: ReadonlyMap<string, CacheEntry>): Promise<Settled[]> {
    const all = parts.flatMap((part) =>
      part.edits.map(async (edit): Promise<Settled | []> => {
        const reused = this.taken.has(part) ? this.restored.get(edit) : undefined;
        const entry = made.get(edit.key);
        if (reused || !entry) return reused ?? [];
        const restored = await this.restorer.restore(entry, part, edit);
        return restored ? { ...restored, part, edit, entry } : [];
      }),
    );
    return (await Promise.all(all)).flat();
  }

  async from(
    entries: ReadonlyMap<string, CacheEntry>,
    parts: readonly Part[],
    saving: Saving,
  ): Promise<Part[]> {
    const open = await Promise.all(
      parts.map(async (part) => {
        const restored = await Promise.all(
          part.edits.map((edit) => this.restore(entries.get(edit.key), part, edit)),
        );
        if (!isWhole(restored)) return [part];
        this.take(part, saving, restored);
        return [];
      }),
    );
    return open.flat();
  }

  /** The parts that miss by one long edit, which a model has read in a similar form. */
  async revisions(parts: readonly Part[]): Promise<{ revisions: Revision[]; rest: Part[] }> {
    const probes = parts.flatMap((part) => {
      const [edit, ...others] = part.edits.filter((one) => !this.restored.has(one));
      const likeness = edit && others.length === 0 ? likenessOf(part.file, edit) : undefined;
      return edit && likeness ? { part, edit, likeness } : [];
    });
    const matches = await this.cache.nearMatches(probes.map(({ likeness }) => likeness));
    const revised = new Map<Part, Revision>();
    for (const [at, { part, edit, likeness }] of probes.entries()) {
      const match = matches[at];
      if (!match || match.entry.reviewId === this.reviewId) continue;
      if (!(await this.grounds.stillHold(match.entry, part, edit))) continue;
      const revision = await revisionOf(part, edit, likeness.rows, match, this.restorer);
      if (!revision) continue;
      const { shown, gone } = revision.difference;
      const tokens = tokensIn([...shown, ...gone.flatMap(({ rows }) => rows)]);
      if (tokens > this.inspection.session.settings.bundleTokens) continue;
      revised.set(part, revision);
      this.take(
        part,
        'near',
        part.edits.flatMap((other) => this.restored.get(other) ?? []),
      );
    }
    return { revisions: [...revised.values()], rest: parts.filter((part) => !revised.has(part)) };
  }

  /** These are to be read afresh after all. */
  giveUp(parts: readonly Part[]): void {
    for (const part of parts) {
      for (const unit of part.units) this.savings.delete(unit);
      this.taken.delete(part);
    }
  }

  /** Parts that are the same in every way that an entry records need one reading between them. */
  twinsAmong(parts: readonly Part[]): { firsts: Part[]; twins: Part[] } {
    const alike = Map.groupBy(parts, (part) =>
      digest([part.edits.map(({ key }) => key), this.grounds.inPlay(part).map(memoryDigest).sort()]),
    );
    const firsts = new Set(alike.values().map(([first]) => first));
    return {
      firsts: parts.filter((part) => firsts.has(part)),
      twins: parts.filter((part) => !firsts.has(part)),
    };
  }

  /**
   * The marker lacks suggestions, so the cache comes first. It stands in only after a push: whoever asks again about
   * the commit that the summary is of wants more than the summary.
   */
  private async fromMarker(parts: Part[]): Promise<Part[]> {
    const { pull } = this.inspection.change;
    if (!pull?.hasNewPush) return parts;
    return this.from(await this.marker.lookUp(pull.tracking, parts), parts, 'settled');
  }

  /** What a formatter touched does not by itself send back a file whose other units are known. */
  private withoutLayout(open: readonly Part[]): Part[] {
    return [...Map.groupBy(open, ({ file }) => file)].flatMap(([file, parts]) => {
      const hasKnownUnits = parts.flatMap(({ units }) => units).length < file.units.length;
      if (!hasKnownUnits || !parts.every(isLayoutOnly)) return parts;
      for (const part of parts) this.take(part, 'layout', []);
      return [];
    });
  }

  private async restore(
    entry: CacheEntry | undefined,
    part: Part,
    edit: KeyedEdit,
  ): Promise<Restored | undefined> {
    if (entry && !this.restored.has(edit) && (await this.grounds.stillHold(entry, part, edit))) {
      const restored = await this.restorer.restore(entry, part, edit);
      if (restored) this.restored.set(edit, { ...restored, part, edit, entry });
    }
    return this.restored.get(edit);
  }

  private take(part: Part, saving: Saving, restored: readonly Restored[]): void {
    for (const unit of part.units) this.savings.set(unit, saving);
    this.taken.set(part, restored);
  }
}

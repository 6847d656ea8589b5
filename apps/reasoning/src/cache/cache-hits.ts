import { digest, type CacheEntry } from '@precedent/contracts';
import type { Unit } from '@precedent/source';
import { tokensIn } from '../bundles/passages.js';
import type { Candidate } from '../grounding/candidate.js';
import type { PassContext } from '../passes/passes.js';
import { memoryDigest } from '../recall/precedents.js';
import type { CacheClient } from './cache-client.js';
import { allDefined, EntryRestorer, type Restored } from './entry-restorer.js';
import { EntryValidator } from './entry-validator.js';
import { isLayoutOnly, type KeyedEdit, type UnitGroup } from './keys.js';
import { MarkerEntries, type ValidEntry } from './marker-entries.js';
import { longEditOf } from './near/long-edit.js';
import { revisionOf, type Revision } from './near/revision.js';
import type { ReuseKind } from './receipt.js';

/** What one pass reuses from earlier reviews. Each lookup takes the groups that are still open, and returns its misses. */
export class CacheHits {
  readonly reused = new Map<Unit, ReuseKind>();
  readonly validator: EntryValidator;
  readonly marker: MarkerEntries;
  private readonly restorer: EntryRestorer;
  private readonly restored = new Map<KeyedEdit, ValidEntry>();
  private readonly taken = new Map<UnitGroup, readonly Restored[]>();

  constructor(
    private readonly context: PassContext,
    private readonly cache: CacheClient,
  ) {
    this.validator = new EntryValidator(context);
    this.restorer = new EntryRestorer(context);
    this.marker = new MarkerEntries(context.request.scope, context.rulebook, this.validator, this.restorer);
  }

  /** A finding outside every edit comes back from each edit that it was given to. */
  get candidates(): Candidate[] {
    const all = [...this.taken.values()].flat().flatMap(({ candidates }) => candidates);
    return [...new Map(all.map((one) => [digest([one.path, one.side, one.line, one.title]), one])).values()];
  }

  get questions(): string[] {
    return [...this.taken.values()].flat().flatMap(({ questions }) => questions);
  }

  async fromCache(groups: readonly UnitGroup[]): Promise<UnitGroup[]> {
    const entries = await this.cache.lookUp(groups.flatMap(({ edits }) => edits.map(({ key }) => key)));
    return this.withoutLayout(await this.fromMarker(await this.from(entries, groups, 'cached')));
  }

  /** Every edit whose entry holds: one that this review has just made, or else one that it reused. */
  async validEntries(
    groups: readonly UnitGroup[],
    made: ReadonlyMap<string, CacheEntry>,
  ): Promise<ValidEntry[]> {
    const all = groups.flatMap((group) =>
      group.edits.map(async (edit): Promise<ValidEntry | []> => {
        const hit = this.taken.has(group) ? this.restored.get(edit) : undefined;
        const entry = made.get(edit.key);
        if (hit || !entry) return hit ?? [];
        const restored = await this.restorer.restore(entry, group, edit);
        return restored ? { ...restored, group, edit, entry } : [];
      }),
    );
    return (await Promise.all(all)).flat();
  }

  async from(
    entries: ReadonlyMap<string, CacheEntry>,
    groups: readonly UnitGroup[],
    kind: ReuseKind,
  ): Promise<UnitGroup[]> {
    const open = await Promise.all(
      groups.map(async (group) => {
        const restored = await Promise.all(
          group.edits.map((edit) => this.restore(entries.get(edit.key), group, edit)),
        );
        if (!allDefined(restored)) return [group];
        this.take(group, kind, restored);
        return [];
      }),
    );
    return open.flat();
  }

  /** The groups that miss by one long edit, which a model has read in a similar form. */
  async nearMatches(groups: readonly UnitGroup[]): Promise<{ revisions: Revision[]; rest: UnitGroup[] }> {
    const probes = (this.context.pass.revisePrompt ? groups : []).flatMap((group) => {
      const [edit, ...others] = group.edits.filter((one) => !this.restored.has(one));
      const longEdit = edit && others.length === 0 ? longEditOf(group.file, edit) : undefined;
      return edit && longEdit ? { group, edit, longEdit } : [];
    });
    const matches = await this.cache.nearMatches(probes.map(({ longEdit }) => longEdit));
    const revised = new Map<UnitGroup, Revision>();
    for (const [at, { group, edit }] of probes.entries()) {
      const match = matches[at];
      if (!match || !(await this.validator.stillHolds(match.entry, group, edit))) continue;
      const revision = await revisionOf(group, edit, match, this.restorer);
      if (!revision) continue;
      const { shown, gone } = revision.difference;
      const tokens = tokensIn([...shown, ...gone.flatMap(({ rows }) => rows)]);
      if (tokens > this.context.session.settings.bundleTokens) continue;
      revised.set(group, revision);
      this.take(
        group,
        'near',
        group.edits.flatMap((other) => this.restored.get(other) ?? []),
      );
    }
    return { revisions: [...revised.values()], rest: groups.filter((group) => !revised.has(group)) };
  }

  /** Drops the hits of groups that must be reviewed in full after all. */
  discard(groups: readonly UnitGroup[]): void {
    for (const group of groups) {
      for (const unit of group.units) this.reused.delete(unit);
      this.taken.delete(group);
    }
  }

  /** Twins have the same keys and would be shown the same memories, so the model need see only the first. */
  twinsAmong(groups: readonly UnitGroup[]): { firsts: UnitGroup[]; twins: UnitGroup[] } {
    const alike = Map.groupBy(groups, (group) =>
      digest([
        group.edits.map(({ key }) => key),
        this.validator.memoriesShownFor(group).map(memoryDigest).sort(),
      ]),
    );
    const firsts = new Set(alike.values().map(([first]) => first));
    return {
      firsts: groups.filter((group) => firsts.has(group)),
      twins: groups.filter((group) => !firsts.has(group)),
    };
  }

  /**
   * The marker lacks suggestions, so the cache comes first. It is used only after a push, since whoever asks for
   * the same commit again wants a new review.
   */
  private async fromMarker(groups: UnitGroup[]): Promise<UnitGroup[]> {
    const { pull } = this.context.change;
    if (!pull?.hasNewPush) return groups;
    return this.from(await this.marker.lookUp(pull.tracking, groups), groups, 'marker');
  }

  /** Skips edits that only a formatter made, in a file whose other units are all hits. */
  private withoutLayout(open: readonly UnitGroup[]): UnitGroup[] {
    return [...Map.groupBy(open, ({ file }) => file)].flatMap(([file, groups]) => {
      const hasKnownUnits = groups.flatMap(({ units }) => units).length < file.units.length;
      if (!hasKnownUnits || !groups.every(isLayoutOnly)) return groups;
      for (const group of groups) this.take(group, 'layout', []);
      return [];
    });
  }

  private async restore(
    entry: CacheEntry | undefined,
    group: UnitGroup,
    edit: KeyedEdit,
  ): Promise<Restored | undefined> {
    if (entry && !this.restored.has(edit) && (await this.validator.stillHolds(entry, group, edit))) {
      const restored = await this.restorer.restore(entry, group, edit);
      if (restored) this.restored.set(edit, { ...restored, group, edit, entry });
    }
    return this.restored.get(edit);
  }

  private take(group: UnitGroup, kind: ReuseKind, restored: readonly Restored[]): void {
    for (const unit of group.units) this.reused.set(unit, kind);
    this.taken.set(group, restored);
  }
}

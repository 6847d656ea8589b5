import { pathCovers } from '@precedent/config';
import { digest, type CacheEntry, type Lookup, type Memory, type TrackedFinding } from '@precedent/contracts';
import { linesOn } from '../change/source-file.js';
import { answersFor, type PassContext } from '../passes/passes.js';
import { RepositoryTools } from '../passes/repository-tools.js';
import { descriptionLines, shownLines } from '../prompts/description.js';
import { placesOf } from '../pull/digests.js';
import { bestFor, MemoryLabels, memoryDigest, symbolKey } from '../recall/precedents.js';
import type { KeyedEdit, UnitGroup } from './keys.js';

export type Dependencies = Pick<CacheEntry, 'reliedOn' | 'recalled' | 'remarks' | 'reminders' | 'described'>;

/**
 * Checks what an entry depends on beyond its key: memories, what tools returned, and what people wrote about the change.
 * It runs here and not in the cache service, since a marker's entries must be checked while that service is down.
 */
export class EntryValidator {
  private readonly tools: RepositoryTools;
  private readonly description: { readonly shown: string[]; readonly all: ReadonlySet<string> };
  private readonly replayed = new Map<string, Promise<string | undefined>>();
  private readonly memories = new Map<string, Promise<Memory | undefined>>();
  private readonly best = new Map<string, Memory[]>();

  constructor(private readonly context: PassContext) {
    const { change, reader, memory, recalled } = context;
    this.description = {
      shown: lineDigests(shownLines(change)),
      all: new Set(lineDigests(descriptionLines(change))),
    };
    this.tools = new RepositoryTools(reader, memory, new MemoryLabels());
    for (const known of [...recalled.byPath.values()].flat()) {
      this.memories.set(known.id, Promise.resolve(known));
    }
  }

  /** The memories that a prompt would show for the sake of this group. */
  memoriesShownFor(group: UnitGroup): Memory[] {
    const { recalled } = this.context;
    const { path } = group.file;
    const best = this.best.get(path) ?? bestFor(recalled, [path]);
    this.best.set(path, best);
    const own = this.recalledFor(group);
    return best.filter(({ id }) => own.has(id));
  }

  /** `shown` are the memories that the model was given. One recalled for other code may have silenced it here too. */
  dependenciesOf(group: UnitGroup, shown: readonly Memory[]): Dependencies {
    const { recalled } = this.context;
    return {
      reliedOn: Object.fromEntries(shown.map((memory) => [memory.id, memoryDigest(memory)])),
      recalled: [...new Set([...(recalled.byPath.get(group.file.path) ?? []), ...shown].map(memoryDigest))],
      remarks: this.remarksOn(group),
      reminders: this.openIn(group).map(({ title }) => digest([title], 12)),
      described: this.description.shown,
    };
  }

  async stillHolds(entry: CacheEntry, group: UnitGroup, edit: KeyedEdit): Promise<boolean> {
    const remarks = this.remarksOn(group);
    if (
      !this.memoriesShownFor(group).every((memory) => entry.recalled.includes(memoryDigest(memory))) ||
      // Any line of a description may have steered the model. New lines are fine, as each push adds its commit messages.
      !entry.described.every((line) => this.description.all.has(line)) ||
      // The model leaves out what a person has said, which on another pull request nobody may have.
      !entry.remarks.every((remark) => remarks.includes(remark)) ||
      // Only a model that was reminded of an open finding can say that it is fixed.
      !this.knowsOpenFindings(entry, group, edit)
    ) {
      return false;
    }
    const unchanged = await Promise.all([
      ...Object.entries(entry.reliedOn).map(async ([id, was]) => {
        const memory = await this.memory(id);
        return (
          memory !== undefined &&
          memoryDigest(memory) === was &&
          holdsAlike(memory, entry.path, group.file.path)
        );
      }),
      ...entry.lookups.map(
        async (lookup) =>
          (await this.replay(movedLookup(lookup, entry.path, group.file.path))) === lookup.digest,
      ),
    ]);
    return !unchanged.includes(false);
  }

  /** A finding that was dropped may have been an open one, which a stored entry would then show as fixed. */
  mayKeep({ findings }: CacheEntry, group: UnitGroup, edit: KeyedEdit): boolean {
    return (
      !this.context.notes.lostFindings || this.knowsOpenFindings({ findings, reminders: [] }, group, edit)
    );
  }

  private knowsOpenFindings(
    entry: Pick<CacheEntry, 'findings' | 'reminders'>,
    group: UnitGroup,
    edit: KeyedEdit,
  ): boolean {
    const knows = ({ title }: TrackedFinding): boolean =>
      entry.reminders.includes(digest([title], 12)) ||
      entry.findings.some((finding) => finding.title === title);
    const isOnEdit = ({ symbol, side, quoteDigest }: TrackedFinding): boolean =>
      symbol === undefined
        ? placesOf(
            quoteDigest,
            linesOn(side, group.file.rows).filter(({ line }) => edit.lines[side].has(line)),
          ).length > 0
        : edit.new.some(({ declares }) => declares.includes(symbol.split('.').at(-1) ?? ''));
    // Methods of two classes may share a name.
    const isInAnotherGroup = ({ symbol }: TrackedFinding): boolean => {
      const isHome = (unit: { symbol?: string }): boolean => symbol !== undefined && unit.symbol === symbol;
      return group.file.units.some(isHome) && !group.units.some(isHome);
    };
    return this.openIn(group)
      .filter(isOnEdit)
      .every((finding) => knows(finding) || isInAnotherGroup(finding));
  }

  private recalledFor({ units }: UnitGroup): Set<string> {
    return new Set(units.flatMap((unit) => this.context.recalled.bySymbol.get(symbolKey(unit)) ?? []));
  }

  /** What people have said of the file or of the whole change. */
  private remarksOn({ file }: UnitGroup): string[] {
    return (this.context.change.pull?.remarks ?? [])
      .filter(({ path }) => path === undefined || path === file.path)
      .map(({ text }) => digest([text], 12));
  }

  private openIn({ file }: UnitGroup): TrackedFinding[] {
    return (this.context.change.pull?.tracking.findings ?? []).filter(
      (finding) =>
        finding.source === 'model' &&
        finding.state === 'open' &&
        [file.path, file.oldPath].includes(finding.path) &&
        answersFor(this.context.pass, finding),
    );
  }

  memory(id: string): Promise<Memory | undefined> {
    const known = this.memories.get(id) ?? Promise.resolve(this.context.memory?.find(id));
    this.memories.set(id, known);
    return known;
  }

  private replay({ tool, input }: Lookup): Promise<string | undefined> {
    const key = digest([tool, input]);
    const known = this.replayed.get(key) ?? this.tools.replay(tool, input);
    this.replayed.set(key, known);
    return known;
  }
}

function lineDigests(lines: readonly string[]): string[] {
  const distinct = new Set(lines.map((line) => line.trim()).filter(Boolean));
  return [...distinct].map((line) => digest([line], 16));
}

/** What a model made of a memory about one folder says nothing of the same edit in another. */
function holdsAlike({ path }: Memory, from: string, to: string): boolean {
  if (!path || from === to) return true;
  return pathCovers(path, from) === pathCovers(path, to);
}

/** What the model asked about the edit's own file is asked again about the file that the edit is in now. */
export function movedLookup(lookup: Lookup, from: string, to: string): Lookup {
  const { input } = lookup;
  const isOwn = typeof input === 'object' && input !== null && 'path' in input && input.path === from;
  return isOwn ? { ...lookup, input: { ...input, path: to } } : lookup;
}

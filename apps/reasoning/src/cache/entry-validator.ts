import { pathCovers } from '@precedent/config';
import { digest, type CacheEntry, type Lookup, type Memory, type TrackedFinding } from '@precedent/contracts';
import { linesOn } from '../change/source-file.js';
import type { Inspection } from '../passes/find.js';
import { RepositoryTools } from '../passes/repository-tools.js';
import { descriptionLines, shownLines } from '../prompts/description.js';
import { placesOf } from '../pull/digests.js';
import { bestFor, Labels, memoryDigest, siteOf } from '../recall/precedents.js';
import type { KeyedEdit, Part } from './keys.js';

export type Basis = Pick<CacheEntry, 'reliedOn' | 'recalled' | 'remarks' | 'reminders' | 'described'>;

/** What a model's answer rests on beyond its key: memories, what tools returned, and what people wrote about the change. */
export class Grounds {
  private readonly tools: RepositoryTools;
  private readonly description: { readonly shown: string[]; readonly all: ReadonlySet<string> };
  private readonly replayed = new Map<string, Promise<string | undefined>>();
  private readonly memories = new Map<string, Promise<Memory | undefined>>();
  private readonly best = new Map<string, Memory[]>();

  constructor(private readonly inspection: Inspection) {
    const { change, reader, memory, recalled } = inspection;
    this.description = {
      shown: lineDigests(shownLines(change)),
      all: new Set(lineDigests(descriptionLines(change))),
    };
    this.tools = new RepositoryTools(reader, memory, new Labels());
    for (const known of [...recalled.byPath.values()].flat()) {
      this.memories.set(known.id, Promise.resolve(known));
    }
  }

  /** The memories that a prompt would show for the sake of this part. */
  inPlay(part: Part): Memory[] {
    const { recalled } = this.inspection;
    const { path } = part.file;
    const best = this.best.get(path) ?? bestFor(recalled, [path]);
    this.best.set(path, best);
    const own = this.recalledFor(part);
    return best.filter(({ id }) => own.has(id));
  }

  /** `shown` are the memories that the model was given. One recalled for other code may have silenced it here too. */
  basisOf(part: Part, shown: readonly Memory[]): Basis {
    const { recalled } = this.inspection;
    return {
      reliedOn: Object.fromEntries(shown.map((memory) => [memory.id, memoryDigest(memory)])),
      recalled: [...new Set([...(recalled.byPath.get(part.file.path) ?? []), ...shown].map(memoryDigest))],
      remarks: this.remarksOn(part),
      reminders: this.openIn(part).map(({ title }) => digest([title], 12)),
      described: this.description.shown,
    };
  }

  async stillHold(entry: CacheEntry, part: Part, edit: KeyedEdit): Promise<boolean> {
    const remarks = this.remarksOn(part);
    if (
      !this.inPlay(part).every((memory) => entry.recalled.includes(memoryDigest(memory))) ||
      // Any line of a description may have steered the model. A push adds lines, and takes none away.
      !entry.described.every((line) => this.description.all.has(line)) ||
      // The model leaves out what a person has said, which on another pull request nobody may have.
      !entry.remarks.every((remark) => remarks.includes(remark)) ||
      // Only a model that was reminded of an open finding can say that it is fixed.
      !this.knowsOpenFindings(entry, part, edit)
    ) {
      return false;
    }
    const unchanged = await Promise.all([
      ...Object.entries(entry.reliedOn).map(async ([id, was]) => {
        const memory = await this.memory(id);
        return (
          memory !== undefined &&
          memoryDigest(memory) === was &&
          holdsAlike(memory, entry.path, part.file.path)
        );
      }),
      ...entry.lookups.map(
        async (lookup) => (await this.replay(moved(lookup, entry.path, part.file.path))) === lookup.digest,
      ),
    ]);
    return !unchanged.includes(false);
  }

  /** What was lost to grounding may have been an open finding again, and that silence must not be repeated. */
  isFitToKeep({ findings }: CacheEntry, part: Part, edit: KeyedEdit): boolean {
    return (
      !this.inspection.journal.lostFindings || this.knowsOpenFindings({ findings, reminders: [] }, part, edit)
    );
  }

  private knowsOpenFindings(
    entry: Pick<CacheEntry, 'findings' | 'reminders'>,
    part: Part,
    edit: KeyedEdit,
  ): boolean {
    const knows = ({ title }: TrackedFinding): boolean =>
      entry.reminders.includes(digest([title], 12)) ||
      entry.findings.some((finding) => finding.title === title);
    const isOnEdit = ({ symbol, side, quoteDigest }: TrackedFinding): boolean =>
      symbol === undefined
        ? placesOf(
            quoteDigest,
            linesOn(side, part.file.rows).filter(({ line }) => edit.lines[side].has(line)),
          ).length > 0
        : edit.new.some(({ declares }) => declares.includes(symbol.split('.').at(-1) ?? ''));
    return this.openIn(part).filter(isOnEdit).every(knows);
  }

  private recalledFor({ units }: Part): Set<string> {
    return new Set(units.flatMap((unit) => this.inspection.recalled.bySite.get(siteOf(unit)) ?? []));
  }

  /** What people have said of the file or of the whole change. */
  private remarksOn({ file }: Part): string[] {
    return (this.inspection.change.pull?.remarks ?? [])
      .filter(({ path }) => path === undefined || path === file.path)
      .map(({ text }) => digest([text], 12));
  }

  private openIn({ file }: Part): TrackedFinding[] {
    return (this.inspection.change.pull?.tracking.findings ?? []).filter(
      ({ path, source, state }) =>
        source === 'model' && state === 'open' && [file.path, file.oldPath].includes(path),
    );
  }

  memory(id: string): Promise<Memory | undefined> {
    const known = this.memories.get(id) ?? Promise.resolve(this.inspection.memory?.find(id));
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
export function moved(lookup: Lookup, from: string, to: string): Lookup {
  const { input } = lookup;
  const isOwn = typeof input === 'object' && input !== null && 'path' in input && input.path === from;
  return isOwn ? { ...lookup, input: { ...input, path: to } } : lookup;
}

import {
  CachedFinding,
  CacheEntry,
  citationOf,
  digest,
  inBatches,
  isErased,
  Lookup,
  type Memory,
  type Rulebook,
  type Scope,
  type Tracking,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { z } from 'zod';
import { linesOn } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import { quoteIn } from '../pull/digests.js';
import type { Screened } from '../screening/screening.service.js';
import { allDefined, type Restored, type EntryRestorer } from './entry-restorer.js';
import { movedLookup, type EntryValidator } from './entry-validator.js';
import { layoutOf, type KeyedEdit, type UnitGroup } from './keys.js';
import { seal, unseal } from './seal.js';

/** A summary that is too long loses whole records, so they are small. */
const EDITS_PER_RECORD = 40;

const Lookups = z.array(Lookup);

const MarkedFinding = CachedFinding.pick({ line: true, endLine: true, ambiguous: true, place: true }).extend({
  id: z.string(),
  cites: z.array(z.string()),
});
type MarkedFinding = z.infer<typeof MarkedFinding>;

/** Holds only the ids of findings and questions, since the pull request has their words already. */
const MarkedEdit = z.object({
  key: z.string(),
  /** Opens the record's `lookups`, with this edit's secret. */
  opener: z.string().optional(),
  layout: CacheEntry.shape.layout.optional(),
  findings: z.array(MarkedFinding).optional(),
  questions: z.array(z.string()).optional(),
});
type MarkedEdit = z.infer<typeof MarkedEdit>;

/** The entries of one file that have the same dependencies. A record that does not parse is a miss. */
const MarkedRecord = CacheEntry.pick({
  path: true,
  reliedOn: true,
  recalled: true,
  remarks: true,
  reminders: true,
  described: true,
}).extend({
  /** Sealed, since a model may put code or a memory's words in a call to a tool. */
  lookups: z.string().optional(),
  edits: z.array(MarkedEdit),
});
type MarkedRecord = z.infer<typeof MarkedRecord>;

/** An entry that holds for an edit of this review, with its findings and questions as they stand there. */
export interface ValidEntry extends Restored {
  readonly group: UnitGroup;
  readonly edit: KeyedEdit;
  readonly entry: CacheEntry;
}

/**
 * The marker of a pull request's summary, as a second store of the cache's entries. It is all that a CI job with an
 * empty data folder has. What it gives back is checked by `EntryValidator`, like any entry.
 */
export class MarkerEntries {
  constructor(
    private readonly scope: Scope,
    private readonly rulebook: Rulebook,
    private readonly validator: EntryValidator,
    private readonly restorer: EntryRestorer,
  ) {}

  async lookUp(tracking: Tracking, groups: readonly UnitGroup[]): Promise<Map<string, CacheEntry>> {
    const marked = new Map(
      tracking.units
        .flatMap(parsed)
        .flatMap((record) => record.edits.map((edit) => [edit.key, { record, edit }] as const)),
    );
    const entries = new Map<string, CacheEntry>();
    for (const group of groups) {
      for (const { key } of group.edits) {
        const found = marked.get(this.shortKey(key));
        const entry = found && (await this.entryOf(key, found.record, found.edit, group, tracking));
        if (entry) entries.set(key, entry);
      }
    }
    return entries;
  }

  /** What goes into `Tracking.units`. */
  async pack(
    valid: readonly ValidEntry[],
    screened: Screened,
    tracking: Pick<Tracking, 'findings' | 'questions'>,
  ): Promise<string[]> {
    const alike = Map.groupBy(valid, (one) => digest([dependenciesOf(one)]));
    const records: MarkedRecord[] = [];
    for (const [first, ...rest] of alike.values()) {
      if (!first) continue;
      const { lookups, ...dependencies } = dependenciesOf(first);
      const memories = await this.memoriesOf(dependencies);
      if (!memories) continue;
      const calls =
        lookups.length > 0 ? seal(JSON.stringify(await redactFields(Lookups, lookups))) : undefined;
      const edits = [first, ...rest].flatMap((one): MarkedEdit | [] => {
        const named = namesOf(one, screened, tracking);
        const { key } = one.edit;
        const opener = calls?.openerFor(secretOf(key, memories));
        return named ? { key: this.shortKey(key), opener, ...named } : [];
      });
      for (const batch of inBatches(edits, EDITS_PER_RECORD))
        records.push({ ...dependencies, lookups: calls?.sealed, edits: batch });
    }
    return records.map((record) => JSON.stringify(record));
  }

  private async entryOf(
    key: string,
    { lookups: sealed, edits, ...dependencies }: MarkedRecord,
    edit: MarkedEdit,
    group: UnitGroup,
    tracking: Tracking,
  ): Promise<CacheEntry | undefined> {
    const memories = await this.memoriesOf(dependencies);
    if (!memories) return undefined;
    const lookups = sealed === undefined ? [] : opened(sealed, edit.opener ?? '', secretOf(key, memories));
    const questions = (edit.questions ?? []).map(
      (name) => tracking.questions.find(({ text }) => questionName(text) === name)?.text,
    );
    const findings = await Promise.all(
      (edit.findings ?? []).map((finding) => this.findingOf(finding, group, tracking, memories)),
    );
    if (!lookups || !allDefined(questions) || !allDefined(findings)) return undefined;
    return {
      ...dependencies,
      reviewId: '',
      layout: edit.layout ?? { line: 0, digest: '' },
      lookups,
      questions,
      findings,
    };
  }

  private async findingOf(
    { id, cites, ...placed }: MarkedFinding,
    group: UnitGroup,
    tracking: Tracking,
    memories: readonly Memory[],
  ): Promise<CachedFinding | undefined> {
    const tracked = tracking.findings.find((finding) => finding.id === id);
    if (!tracked || isErased(tracked)) return undefined;
    const { side, severity, category, title, impact, fix, convention = false, quoteDigest } = tracked;
    const known = [...this.rulebook.rules, ...memories];
    const cited = await Promise.all(
      cites.map(async (id) => known.find((memory) => memory.id === id) ?? this.validator.memory(id)),
    );
    if (!allDefined(cited)) return undefined;
    const citations = cited.map(citationOf);
    const finding = {
      ...placed,
      side,
      severity,
      category,
      title,
      impact,
      fix,
      convention,
      citations,
      quote: '',
    };
    if ('first' in placed.place) return finding;

    // A finding outside its edit is placed by its quote, which the marker holds only as a digest.
    const { path } = placed.place;
    const file = path === undefined ? group.file : await this.restorer.file(path);
    const quote = quoteIn(quoteDigest, linesOn(side, file?.rows ?? []));
    return quote === undefined ? undefined : { ...finding, quote };
  }

  /** Undefined when one of them is gone. */
  private async memoriesOf({ reliedOn }: Pick<CacheEntry, 'reliedOn'>): Promise<Memory[] | undefined> {
    const ids = Object.keys(reliedOn).sort();
    const memories = await Promise.all(ids.map((id) => this.validator.memory(id)));
    return allDefined(memories) ? memories : undefined;
  }

  /** Too long for an author to craft two edits that share it. */
  private shortKey(key: string): string {
    return digest([this.scope, key], 20);
  }
}

function dependenciesOf({
  entry,
  group,
}: ValidEntry): Omit<MarkedRecord, 'edits' | 'lookups'> & Pick<CacheEntry, 'lookups'> {
  const { reliedOn, recalled, remarks, reminders, described } = entry;
  const { path } = group.file;
  const lookups = entry.lookups.map((lookup) => movedLookup(lookup, entry.path, path));
  return { path, reliedOn, recalled, remarks, reminders, described, lookups };
}

/** Undefined where the pull request lacks the words of one, such as a finding that was withheld from the start. */
function namesOf(
  { entry, edit, candidates, questions }: ValidEntry,
  { raised, withheld }: Screened,
  tracking: Pick<Tracking, 'findings' | 'questions'>,
): Pick<MarkedEdit, 'layout' | 'findings' | 'questions'> | undefined {
  if (candidates.length === 0 && questions.length === 0) return {};
  const idOf = (candidate: Candidate): string | undefined => {
    const isIt = ({ path, line, title }: Pick<Candidate, 'path' | 'line' | 'title'>): boolean =>
      path === candidate.path && line === candidate.line && title === candidate.title;
    return raised.find(isIt)?.id ?? withheld.find(isIt)?.findingId;
  };
  // A convention that the rest of the change refuted may hold after another push.
  if (candidates.some((candidate) => candidate.convention && !idOf(candidate))) return undefined;
  const findings = candidates.flatMap((candidate, at) => {
    const id = idOf(candidate);
    const place = entry.findings[at]?.place;
    const { line, endLine, ambiguous, citations } = candidate;
    // One with no id was a duplicate, or below minSeverity, and would be so again.
    return id && place
      ? { id, line, endLine, ambiguous, place, cites: citations.map(({ memoryId }) => memoryId) }
      : [];
  });
  const isOnPull =
    findings.every(({ id }) => tracking.findings.some((finding) => finding.id === id)) &&
    questions.every((question) => tracking.questions.some(({ text }) => text === question));
  return isOnPull ? { layout: layoutOf(edit), findings, questions: questions.map(questionName) } : undefined;
}

function questionName(text: string): string {
  return digest([text], 8);
}

/** Working it out takes the edit's code and the memories' words, so forgetting a memory locks the lookups for good. */
function secretOf(key: string, memories: readonly Memory[]): string {
  return digest([key, memories.map(({ title, text, reason, code }) => [title, text, reason, code])]);
}

function opened(sealed: string, opener: string, secret: string): Lookup[] | undefined {
  try {
    return Lookups.parse(JSON.parse(unseal(sealed, opener, secret)));
  } catch {
    return undefined;
  }
}

function parsed(text: string): MarkedRecord | [] {
  try {
    return MarkedRecord.parse(JSON.parse(text));
  } catch {
    return [];
  }
}

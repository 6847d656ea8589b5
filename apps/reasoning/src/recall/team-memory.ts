import type { Bus } from '@precedent/bus';
import {
  FILE_RULE_PREFIX,
  GetMemory,
  hasCode,
  inBatches,
  isForFinder,
  messageOf,
  Recall,
  repeatsRuleFile,
  ScreenFindings,
  type ChangeRef,
  type FindingFacts,
  type Memory,
  type OutputOf,
  type RecalledMemory,
  type Scope,
  type SentTo,
} from '@precedent/contracts';
import type { ReviewFile } from '../change/source-file.js';
import type { ReviewNotes } from '../notes/review-notes.js';
import { indexCommittedMemory } from './committed-memory.js';
import { withoutIgnoredCode, withoutIgnoredText } from './ignored-memories.js';
import { symbolKey, type Recalled } from './precedents.js';
import { queriesFor, USUAL_QUERIES } from './queries.js';

const PER_QUERY = 8;
const PER_QUESTION = 5;
const FINDINGS_PER_REQUEST = 25;

export type Rejections = Omit<OutputOf<typeof ScreenFindings>, 'notices'>;

/** One review's use of the memory service. When that is down, the review goes on without it and says so. */
export class TeamMemory {
  hasFailedToRecall = false;
  private committed: string | undefined;

  constructor(
    private readonly bus: Bus,
    private readonly scope: Scope,
    private readonly notes: ReviewNotes,
    /** The repository's `ignore` patterns. Asked for only when a recalled memory quotes a file. */
    private readonly ignored: () => Promise<readonly string[]>,
  ) {}

  /** Has the base's committed memory hold for this review too. Answers with its version, if it does. */
  async useCommitted(change: ChangeRef, version: string | undefined): Promise<string | undefined> {
    if (version === undefined) return undefined;
    try {
      const notices = await indexCommittedMemory(this.bus, change, { scope: this.scope, version });
      for (const notice of notices) this.notes.notice(notice);
      this.committed = version;
    } catch (error) {
      const what = hasCode(error, 'invalid-input', 'too-large')
        ? 'The committed memory was'
        : "The committed memory's checks, rejections and threads were";
      this.notes.notice(`${what} not used: ${messageOf(error)}`);
    }
    return this.committed;
  }

  async recallFor(files: readonly ReviewFile[], author: string | undefined): Promise<Recalled> {
    const byPath = new Map<string, RecalledMemory[]>();
    const bySymbol = new Map<string, string[]>();
    const patterns: Memory[] = [];
    try {
      // A usual change is one request, so that the embedding model never waits and no memory is read twice.
      for (const [at, batch] of inBatches(queriesFor(files), USUAL_QUERIES).entries()) {
        const reply = await this.recall({
          queries: batch,
          limit: PER_QUERY,
          apart: true,
          author: at === 0 ? author : undefined,
        });
        patterns.push(...reply.patterns);
        for (const { id, memories, rejections } of reply.results) {
          const query = batch.find((asked) => asked.id === id) ?? { path: '' };
          const [site, found] = [symbolKey(query), [...memories, ...rejections]];
          byPath.set(query.path, [...(byPath.get(query.path) ?? []), ...found]);
          bySymbol.set(site, [...(bySymbol.get(site) ?? []), ...found.map((memory) => memory.id)]);
        }
      }
    } catch (error) {
      this.hasFailedToRecall = true;
      this.notes.notice(`The team's memory was not recalled: ${messageOf(error)}`);
    }
    return { byPath, bySymbol, patterns };
  }

  /** For a model that is looking for faults, and so without rejections: see `isForFinder`. */
  async ask(question: string): Promise<Memory[]> {
    return (await this.askWithRejections(question)).filter(isForFinder);
  }

  async askWithRejections(question: string): Promise<Memory[]> {
    const { results } = await this.recall({
      queries: [{ id: 'question', path: '', hunk: question }],
      limit: PER_QUESTION,
    });
    return results.flatMap(({ memories }) => memories);
  }

  /** Undefined when it is gone, or cannot be read. */
  find(id: string): Promise<Memory | undefined> {
    // What was recalled from the committed memory is not stored in the scope.
    const recalled = (): Memory | undefined =>
      this.committed === undefined ? undefined : this.notes.recalled.find((one) => one.id === id);
    return this.bus.request(GetMemory, { scope: this.scope, id }).catch(recalled);
  }

  /** A memory that cannot be read is taken for no rule. */
  async hasRule(ids: readonly string[]): Promise<boolean> {
    if (ids.some((id) => id.startsWith(FILE_RULE_PREFIX))) return true;
    const read = await Promise.all(ids.map((id) => this.find(id)));
    return read.some((memory) => memory?.kind === 'rule');
  }

  async rejections(findings: readonly FindingFacts[]): Promise<Rejections> {
    const rejections: Rejections = { withheld: [], doubtful: [] };
    try {
      for (const batch of inBatches(findings, FINDINGS_PER_REQUEST)) {
        const reply = await this.bus.request(ScreenFindings, {
          scope: this.scope,
          findings: batch,
          committed: this.committed,
        });
        for (const notice of reply.notices) this.notes.notice(notice);
        rejections.withheld.push(...reply.withheld);
        rejections.doubtful.push(...(await withoutIgnoredCode(reply.doubtful, this.ignored)));
      }
    } catch (error) {
      this.notes.notice(`Findings that the team rejected may appear again: ${messageOf(error)}`);
    }
    return rejections;
  }

  private async recall(asked: Omit<SentTo<typeof Recall>, 'scope'>): Promise<OutputOf<typeof Recall>> {
    const reply = await this.bus.request(Recall, { ...asked, scope: this.scope, committed: this.committed });
    for (const notice of reply.notices) this.notes.notice(notice);
    for (const result of reply.results) {
      result.memories = await withoutIgnoredText(
        result.memories.filter((memory) => !repeatsRuleFile(memory)),
        this.ignored,
      );
      result.rejections = await withoutIgnoredText(result.rejections, this.ignored);
    }
    this.notes.recalled.push(...reply.results.flatMap(({ memories }) => memories));
    return reply;
  }
}

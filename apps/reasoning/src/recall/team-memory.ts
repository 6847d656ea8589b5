import type { Bus } from '@precedent/bus';
import {
  inBatches,
  messageOf,
  Recall,
  ScreenFindings,
  type FindingFacts,
  type Memory,
  type OutputOf,
  type RecalledMemory,
  type RecallQuery,
  type Scope,
} from '@precedent/contracts';
import { diffText } from '@precedent/source';
import type { ReviewFile } from '../change/source-file.js';
import type { Journal } from '../review/journal.js';
import type { Recalled } from './precedents.js';

const PER_QUERY = 5;
const QUERY_CHARS = 4000;
const QUERIES_PER_REQUEST = 25;
/** Each query is embedded, so a very large change asks once per file, and for its riskiest files alone. */
const MAX_QUERIES = 300;

export type Rejection = OutputOf<typeof ScreenFindings>['withheld'][number];

/** One review's use of the memory service. When that is down, the review goes on without it and says so. */
export class TeamMemory {
  constructor(
    private readonly bus: Bus,
    private readonly scope: Scope,
    private readonly journal: Journal,
  ) {}

  async recallFor(files: readonly ReviewFile[]): Promise<Recalled> {
    const queries = queriesFor(files);
    const recalled = new Map<string, RecalledMemory[]>();
    try {
      for (const batch of inBatches(queries, QUERIES_PER_REQUEST)) {
        const found = await this.recall(batch);
        for (const { id, path } of batch) {
          recalled.set(path, [...(recalled.get(path) ?? []), ...(found.get(id) ?? [])]);
        }
      }
    } catch (error) {
      this.journal.notice(`The team's memory was not recalled: ${messageOf(error)}`);
    }
    return recalled;
  }

  async ask(question: string): Promise<Memory[]> {
    const found = await this.recall([{ id: 'question', path: '', hunk: question }]);
    return found.get('question') ?? [];
  }

  async rejections(findings: readonly FindingFacts[]): Promise<Rejection[]> {
    const rejections: Rejection[] = [];
    try {
      for (const batch of inBatches(findings, QUERIES_PER_REQUEST)) {
        const reply = await this.bus.request(ScreenFindings, { scope: this.scope, findings: batch });
        for (const notice of reply.notices) this.journal.notice(notice);
        rejections.push(...reply.withheld);
      }
    } catch (error) {
      this.journal.notice(`Findings that the team rejected may appear again: ${messageOf(error)}`);
    }
    return rejections;
  }

  private async recall(queries: RecallQuery[]): Promise<Map<string, RecalledMemory[]>> {
    const reply = await this.bus.request(Recall, { scope: this.scope, queries, limit: PER_QUERY });
    for (const notice of reply.notices) this.journal.notice(notice);
    return new Map(reply.results.map(({ id, memories }) => [id, memories]));
  }
}

function queriesFor(files: readonly ReviewFile[]): RecallQuery[] {
  const units = files.flatMap((file) => file.units);
  const parts =
    units.length <= MAX_QUERIES
      ? units
      : files.map(({ path, hunks }) => ({ path, symbol: undefined, lines: hunks.flatMap((h) => h.lines) }));
  return parts.slice(0, MAX_QUERIES).map(({ path, symbol, lines }, index) => {
    // The changed lines of a long function may lie past the cut.
    const firstChange = lines.findIndex((line) => line.kind !== 'context');
    const hunk = diffText(lines.slice(Math.max(0, firstChange - 10)));
    return { id: String(index), path, symbol, hunk: hunk.slice(0, QUERY_CHARS).toWellFormed() };
  });
}

import { citationOf, type CachedFinding, type CacheEntry, type Citation } from '@precedent/contracts';
import { linesOn, toContextFile, type SourceFile } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import { candidateAt } from '../grounding/ground.js';
import { locateQuote, type Location } from '../grounding/locate-quote.js';
import type { PassContext } from '../passes/passes.js';
import { linesAt, type Lines } from './anchors.js';
import { layoutOf, type KeyedEdit, type UnitGroup } from './keys.js';
import { reword, type Move } from './reword.js';

export interface Restored {
  readonly candidates: readonly Candidate[];
  readonly questions: readonly string[];
}

/** Puts an entry's findings where their code is now. One that cannot be placed makes the whole entry a miss. */
export class EntryRestorer {
  private readonly files: Map<string, Promise<SourceFile | undefined>>;

  constructor(private readonly context: PassContext) {
    this.files = new Map(context.files.map((file) => [file.path, Promise.resolve(file)]));
  }

  async restore(entry: CacheEntry, { file }: UnitGroup, edit: KeyedEdit): Promise<Restored | undefined> {
    if (entry.findings.length === 0 && entry.questions.length === 0) return { candidates: [], questions: [] };
    const [was, is] = [entry.layout, layoutOf(edit)];
    const isAlike = was.digest === is.digest;
    const lineNow = (line: number): number | undefined => {
      if (isAlike && was.line === is.line) return line;
      return isAlike && edit.lines.new.has(line - was.line + is.line) ? line - was.line + is.line : undefined;
    };
    const move = { from: entry.path, to: file.path, lineNow };
    const candidates = await Promise.all(
      entry.findings.map(async (cached) => {
        const finding = { ...cached, citations: cached.citations.map((one) => this.current(one)) };
        if (!('first' in finding.place)) return this.elsewhere(finding, file, move);
        const lines = linesAt(edit, finding.side, finding.place);
        return lines && placed(finding, file, lines, move);
      }),
    );
    const questions = entry.questions.map((question) => reword(question, move));
    return allDefined(candidates) && allDefined(questions) ? { candidates, questions } : undefined;
  }

  /** A finding outside its edit holds while its quote is there, and the code around that is the same. */
  async elsewhere(finding: CachedFinding, home: SourceFile, move: Move): Promise<Candidate | undefined> {
    if ('first' in finding.place) return undefined;
    const { path, codeHash } = finding.place;
    const file = path === undefined ? home : await this.file(path);
    const place = file && locateQuote(file.rows, finding);
    const candidate = place && placed(finding, file, place, move);
    return candidate?.codeHash === codeHash ? candidate : undefined;
  }

  /** A rule file's citation names a line of the base commit, which may have moved on. */
  private current(citation: Citation): Citation {
    const rule = this.context.rulebook.rules.find(({ id }) => id === citation.memoryId);
    return rule ? citationOf(rule) : citation;
  }

  file(path: string): Promise<SourceFile | undefined> {
    const known =
      this.files.get(path) ??
      this.context.reader.file(path).then(
        (lines) => toContextFile(path, lines),
        () => undefined,
      );
    this.files.set(path, known);
    return known;
  }
}

export function placed(
  finding: CachedFinding,
  file: SourceFile,
  at: Lines,
  move: Move,
): Candidate | undefined {
  const { side, line, endLine } = at;
  const lines = linesOn(side, file.rows).filter((row) => row.line >= line && row.line <= endLine);
  const lineNow = (named: number): number | undefined =>
    named === finding.line ? line : move.lineNow(named);
  const [title, impact, fix] = [finding.title, finding.impact, finding.fix].map((text) =>
    reword(text, { ...move, lineNow }),
  );
  if (lines.length === 0 || title === undefined || impact === undefined || fix === undefined)
    return undefined;
  // A suggestion replaces whole lines, so it fits only the very text that it was written for.
  const place: Location = {
    side,
    line,
    endLine,
    lines,
    whole: lines.map(({ text }) => text).join('\n') === finding.quote,
  };
  return candidateAt(file, place, { ...finding, title, impact, fix }, finding.citations);
}

export function allDefined<T>(items: readonly (T | undefined)[]): items is T[] {
  return !items.includes(undefined);
}

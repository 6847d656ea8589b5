import { digest } from '@precedent/contracts';
import { z } from 'zod';
import { linesOn, type SourceFile } from '../change/source-file.js';
import type { Candidate } from '../grounding/candidate.js';
import { squeeze } from '../grounding/locate-quote.js';

const NEIGHBOURS = 8;
/** How much of a function must be left for one of another name to be that function. */
const KEPT_BY_A_RENAME = 0.75;
const COMMENT = /^(\/\/|\/\*|\* |# |-- )/;

/** What tells a line from its equals in the file: its function, and digests of the lines around it, nearest first. */
export const Site = z.object({
  symbol: z.string().optional(),
  above: z.array(z.string()),
  below: z.array(z.string()),
});
export type Site = z.infer<typeof Site>;

type Placed = Pick<Candidate, 'line' | 'side' | 'symbol'>;

/** The code around one finding, as it is now. Without the file, only the function's name is known. */
export class Surroundings {
  private readonly lines: { line: number; mark: string; hasName: boolean }[];

  constructor(
    private readonly finding: Placed,
    private readonly file: SourceFile | undefined,
  ) {
    const { side, symbol } = finding;
    const homes = side === 'new' ? (file?.definitions.filter((one) => one.symbol === symbol) ?? []) : [];
    const name = symbol?.split('.').at(-1);
    this.lines = linesOn(side, file?.rows ?? [])
      .filter(
        ({ line }) => homes.length === 0 || homes.some((one) => one.startLine <= line && line <= one.endLine),
      )
      .map(({ line, text }) => ({ line, text: squeeze(text) }))
      .filter(({ line, text }) => line === finding.line || (/\p{L}/u.test(text) && !COMMENT.test(text)))
      .map(({ line, text }) => ({
        line,
        mark: digest([text], 8),
        hasName: name !== undefined && text.split(/[^\p{L}\p{N}_$]+/u).includes(name),
      }));
  }

  get site(): Site {
    return this.siteAt(this.finding.line);
  }

  /** Whether a finding that was seen at `earlier`, on an equal line, was on this very one. */
  isAt(earlier: Site): boolean {
    if (!this.isInFunctionOf(earlier)) return false;
    const own = this.lines.find(({ line }) => line === this.finding.line)?.mark;
    const fit = fitOf(earlier, this.site);
    return this.lines.every(({ line, mark }) => mark !== own || fitOf(earlier, this.siteAt(line)) <= fit);
  }

  private isInFunctionOf({ symbol, above, below }: Site): boolean {
    if (symbol !== undefined && symbol === this.finding.symbol) return true;
    const marks = new Set(this.lines.map(({ mark }) => mark));
    const around = [...above, ...below];
    const kept = around.length === 0 ? 1 : around.filter((mark) => marks.has(mark)).length / around.length;
    if (symbol === undefined || this.finding.symbol === undefined) return kept > 0 || !this.file;
    return this.file?.definitions.every((one) => one.symbol !== symbol) === true && kept >= KEPT_BY_A_RENAME;
  }

  /** Leaves out the lines that a rename would change. */
  private siteAt(at: number): Site {
    const marksWhere = (test: (line: number) => boolean): string[] =>
      this.lines.filter(({ line, hasName }) => !hasName && test(line)).map(({ mark }) => mark);
    return {
      symbol: this.finding.symbol,
      above: marksWhere((line) => line < at)
        .slice(-NEIGHBOURS)
        .reverse(),
      below: marksWhere((line) => line > at).slice(0, NEIGHBOURS),
    };
  }
}

/** For how many lines, up and down, two sites read the same. */
export function fitOf(a: Site, b: Site): number {
  const run = (ours: readonly string[], theirs: readonly string[]): number => {
    const parting = ours.findIndex((mark, at) => mark !== theirs[at]);
    return parting === -1 ? ours.length + Number(theirs.length === ours.length) : parting;
  };
  return run(a.above, b.above) + run(a.below, b.below);
}

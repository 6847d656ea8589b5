import type { DiffFile, DiffLine, Finding, Hunk } from '@precedent/contracts';

/** Lines that are highlighted together. A run shows some of them, and is drawn only when it nears the window. */
export interface Run {
  kind: 'lines';
  chunk: readonly DiffLine[];
  from: number;
  to: number;
}

export type Part = Run | { kind: 'hunk'; hunk: Hunk } | { kind: 'finding'; finding: Finding };

export interface FileLayout {
  parts: Part[];
  /** Findings whose lines the diff does not show. */
  outside: Finding[];
  /** The finding that each line is the subject of. */
  flagged: Map<DiffLine, Finding>;
}

const CHUNK_LINES = 120;

export function numberOn(side: Finding['side'], line: DiffLine): number | undefined {
  if (side === 'new') return line.kind === 'removed' ? undefined : line.newLine;
  return line.kind === 'added' ? undefined : line.oldLine;
}

/** Puts each finding under the last of its lines. None is lost: what has no place there is `outside`. */
export function layOut({ hunks }: Pick<DiffFile, 'hunks'>, findings: readonly Finding[]): FileLayout {
  const lines = findings.length > 0 ? hunks.flatMap((hunk) => hunk.lines) : [];
  const flagged = new Map<DiffLine, Finding>();
  const under = Map.groupBy(findings, (finding) => {
    const own = lines.filter((line) => {
      const number = numberOn(finding.side, line);
      return finding.inDiff && number !== undefined && number >= finding.line && number <= finding.endLine;
    });
    for (const line of own) if (!flagged.get(line)?.citations.length) flagged.set(line, finding);
    return own.at(-1);
  });
  const parts = hunks.flatMap((hunk): Part[] => [
    { kind: 'hunk', hunk },
    ...chunksOf(hunk.lines).flatMap((chunk) => partsOf(chunk, under)),
  ]);
  return { parts, outside: under.get(undefined) ?? [], flagged };
}

function chunksOf(lines: readonly DiffLine[]): DiffLine[][] {
  return Array.from({ length: Math.ceil(lines.length / CHUNK_LINES) }, (_, index) =>
    lines.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES),
  );
}

function partsOf(chunk: readonly DiffLine[], under: ReadonlyMap<DiffLine | undefined, Finding[]>): Part[] {
  const parts: Part[] = [];
  let from = 0;
  chunk.forEach((line, index) => {
    const findings = under.get(line) ?? [];
    if (findings.length === 0 && index < chunk.length - 1) return;
    parts.push(
      { kind: 'lines', chunk, from, to: index + 1 },
      ...findings.map((finding): Part => ({ kind: 'finding', finding })),
    );
    from = index + 1;
  });
  return parts;
}

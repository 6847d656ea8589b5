import type { ModelCall, Reply, Script } from './script.js';

export interface ShownLine {
  readonly path: string;
  readonly side: 'new' | 'old';
  readonly line: number;
  readonly quote: string;
}

export function isRefuting(call: ModelCall): boolean {
  return call.system.includes('"refuted"');
}

export function isJudging(call: ModelCall): boolean {
  return call.system.includes('"rulings"');
}

/** A judge for whom every rejection holds. */
export function coversEveryPair({ prompt }: ModelCall): Reply {
  const pairs = [...prompt.matchAll(/^# Pair (\d+)$/gm)];
  return { answer: { rulings: pairs.map(([, pair]) => ({ pair: Number(pair), ruling: 'covered' })) } };
}

/** A finding that meets the bar, for a test to vary. */
export function draft(fields: object): object {
  return {
    side: 'new',
    category: 'correctness',
    severity: 'major',
    title: 'The last item is left out of the total',
    impact: 'The loop stops one short, so every order is undercharged by its final item.',
    fix: 'Loop while the index is below items.length.',
    suggestion: null,
    ambiguous: false,
    citations: [],
    ...fields,
  };
}

export function finds(...findings: object[]): Reply {
  return { answer: { findings, questions: [] } };
}

/** Answers the finding call by this script, and refutes nothing. */
export function reviewer(script: Script | Reply): Script {
  return (call) => {
    if (isRefuting(call)) return { answer: { refuted: [] } };
    return typeof script === 'function' ? script(call) : script;
  };
}

/** The added and removed lines that a prompt shows. */
export function changedLinesIn(prompt: string): ShownLine[] {
  const files = prompt.matchAll(/^<(data-\w+) path=("(?:[^"\\]|\\.)*").* change=.*>\n([^]*?)\n<\/\1>$/gm);
  return [...files].flatMap(([, , path = '""', body = '']) =>
    body.split('\n').flatMap((row): ShownLine[] => {
      const [, marker, line, quote = ''] = /^([+-])(\d+)\| ([^]*)$/.exec(row) ?? [];
      if (!marker) return [];
      return [
        { path: String(JSON.parse(path)), side: marker === '+' ? 'new' : 'old', line: Number(line), quote },
      ];
    }),
  );
}

/** Raises one finding for each file that it is shown, on the changed line in the middle. */
export const quoteEveryFile: Script = reviewer(({ prompt }) => {
  const lines = changedLinesIn(prompt).filter(({ quote }) => quote.trim());
  const files = [...Map.groupBy(lines, ({ path }) => path).values()];
  return finds(...files.map((shown) => draft({ ...shown[shown.length >> 1] })));
});

import type { Impact, ImpactNode, Review } from '@precedent/contracts';
import { printableName } from '../printable.js';
import { atRiskIn, moreOf, reasonsOf } from '../wording/impact.js';
import { codeBlock, codeSpan, inline } from './escape.js';

const MAX_BOXES = 14;
const MAX_ARROWS = 24;
const LABEL_CHARACTERS = 40;

const STYLES = [
  'classDef green fill:#dafbe1,stroke:#1a7f37,color:#1f2328',
  'classDef amber fill:#fff8c5,stroke:#9a6700,color:#1f2328',
  'classDef red fill:#ffebe9,stroke:#cf222e,color:#1f2328',
];

export function impactBlocks({ impact }: Review, { mermaid }: { mermaid: boolean }): string[] {
  const atRisk = atRiskIn(impact);
  if (!atRisk) return [];
  const items = [
    ...atRisk.listed.map(
      (node) => `${node.risk}: ${codeSpan(printableName(node.path))}  \n  ${inline(reasonsOf(node))}`,
    ),
    ...moreOf(atRisk),
  ];
  return [
    '### Impact',
    atRisk.headline,
    ...(items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : []),
    ...(mermaid ? diagram(impact, atRisk.listed) : []),
  ];
}

/** The listed files, each with the imports that lead from it to the change. */
function diagram({ nodes, edges }: Impact, listed: readonly ImpactNode[]): string[] {
  const byPath = new Map(nodes.map((node) => [node.path, node]));
  const imports = Map.groupBy(edges, ({ from }) => from);
  const wayFrom = (node: ImpactNode): ImpactNode[] => {
    const [next] = (imports.get(node.path) ?? [])
      .flatMap(({ to }) => byPath.get(to) ?? [])
      .filter(({ relation, distance }) => relation !== 'dependency' && distance < node.distance);
    return next ? [...wayFrom(next), node] : [node];
  };
  let boxes: ImpactNode[] = [];
  for (const node of listed) {
    const grown = [...new Set([...boxes, ...wayFrom(node)])];
    if (grown.length <= MAX_BOXES) boxes = grown;
  }
  const ids = new Map(boxes.map(({ path }, at) => [path, `n${at}`]));
  const arrows = edges.flatMap(({ from, to }) => {
    const [start, end] = [ids.get(from), ids.get(to)];
    return start && end ? `${start} --> ${end}` : [];
  });
  if (arrows.length === 0) return [];

  const shapes = boxes.map(({ path, risk, relation }, at) =>
    relation === 'changed' ? `n${at}[["${label(path)}"]]:::${risk}` : `n${at}("${label(path)}"):::${risk}`,
  );
  return [
    codeBlock(['flowchart RL', ...shapes, ...arrows.slice(0, MAX_ARROWS), ...STYLES].join('\n'), 'mermaid'),
    'An arrow means "imports". Changed files have a double border.',
  ];
}

/** Mermaid reads markup, directives and entities even between quotes, so a label keeps only plain characters. */
function label(path: string): string {
  const plain = Array.from(path.replace(/[^\p{L}\p{N}./_-]/gu, '?'));
  return plain.length > LABEL_CHARACTERS ? `…${plain.slice(-LABEL_CHARACTERS).join('')}` : plain.join('');
}

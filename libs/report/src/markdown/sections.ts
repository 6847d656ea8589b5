import type { Review } from '@precedent/contracts';
import { printableName } from '../printable.js';
import { placeOf } from '../wording/findings.js';
import { relatedPrecedents } from '../wording/precedents.js';
import { digits } from '../wording/summary.js';
import { unreviewedIn } from '../wording/unreviewed.js';
import { codeSpan, inline } from './escape.js';
import { citationLink } from './finding-blocks.js';
import { link } from './link.js';

export function section(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`### ${title}`, items.map((item) => `- ${item}`).join('\n')] : [];
}

export function withheldBlocks({ withheld }: Review): string[] {
  const { said = [], rejected = [] } = Object.groupBy(withheld, ({ url }) =>
    url === undefined ? 'rejected' : 'said',
  );
  return [
    ...section(
      'Raised by people already',
      said.map((item) => `${link(item.title, item.url)} (${codeSpan(placeOf(item))})`),
    ),
    ...section(
      'Withheld by memory',
      rejected.map(
        (item) => `${inline(item.title)} (${codeSpan(placeOf(item))})  \n  ${inline(item.reason)}`,
      ),
    ),
  ];
}

export function precedentBlocks(review: Review): string[] {
  const { shown, more } = relatedPrecedents(review);
  const items = shown.map((precedent) => {
    const files = pathList(precedent.paths, precedent.morePaths);
    return `${inline(precedent.kind)}: ${citationLink(precedent)}${files && ` (bears on ${files})`}`;
  });
  return section('Related precedents', more > 0 ? [...items, `and ${digits(more)} more`] : items);
}

export function unreviewedBlocks(review: Review): string[] {
  const { groups, footnote } = unreviewedIn(review);
  const items = groups.map(({ heading, paths, more }) => `${inline(heading)}  \n  ${pathList(paths, more)}`);
  return [...section('Not reviewed', items), ...(footnote ? [footnote] : [])];
}

function pathList(paths: readonly string[], more: number): string {
  return (
    paths.map((path) => codeSpan(printableName(path))).join(', ') +
    (more > 0 ? ` and ${digits(more)} more` : '')
  );
}

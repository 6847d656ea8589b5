import type { Citation, Finding } from '@precedent/contracts';
import stringWidth from 'string-width';
import { printable } from '../printable.js';
import { excerptOf, placeOf, rankOf, remarksOn, suggestionOf, type Rank } from '../wording/findings.js';
import { passagesOf } from '../wording/passages.js';
import { labelOf, webAddress } from '../wording/precedents.js';
import { INDENT, type Page, spaced } from './page.js';
import { fold } from './wrap.js';

const RANK_COLORS = {
  blocker: 'red',
  major: 'yellow',
  minor: 'cyan',
  convention: 'magenta',
} as const satisfies Record<Rank, string>;
const SIGN_COLORS = { '+': 'green', '-': 'red', ' ': undefined } as const;
const MAX_ROWS_OF_FLAGGED_LINE = 6;

const label = (name: string): string => INDENT + name.padEnd(8);
const UNDER_LABEL = label('');

export function findingLines(finding: Finding, page: Page): string[] {
  return spaced([
    headingLines(finding, page),
    excerptLines(finding, page),
    [
      ...fieldLines('Impact', finding.impact, page),
      ...fieldLines('Fix', finding.fix, page),
      ...suggestionLines(finding, page),
      ...finding.citations.flatMap((citation) => citationLines(citation, label('Cites'), page)),
      ...page.prose(finding.id, { lead: label('Id') }),
    ],
  ]);
}

export function citationLines(citation: Citation, lead: string, page: Page): string[] {
  const address = webAddress(citation.url);
  const under = ' '.repeat(lead.length);
  return [
    ...page.prose(labelOf(citation), { lead }),
    ...(address ? page.prose(address, { lead: under, style: 'underline' }) : []),
  ];
}

function headingLines(finding: Finding, page: Page): string[] {
  const rank = rankOf(finding);
  const name = page.paint(['bold', RANK_COLORS[rank]], rank.toUpperCase());
  const place = `${name}  ${page.paint('bold', placeOf(finding))}`;
  const remarks = remarksOn(finding).join(' · ');
  const oneLine = `${place}  ${page.paint('dim', remarks)}`;
  return [
    ...(stringWidth(oneLine) <= page.width
      ? [oneLine]
      : [place, ...page.prose(remarks, { lead: INDENT, style: 'dim' })]),
    ...page.prose(finding.title, { lead: INDENT, style: 'bold' }),
  ];
}

function excerptLines(finding: Finding, page: Page): string[] {
  return excerptOf(finding).flatMap(({ number, sign, flagged, text }) => {
    const pointer = flagged ? page.paint(RANK_COLORS[rankOf(finding)], '>') : ' ';
    const room = page.width - `${INDENT}> ${number} │+ `.length;
    return fold(printable(text), room, flagged ? MAX_ROWS_OF_FLAGGED_LINE : 1).map((code, index) => {
      const gutter =
        index === 0
          ? `${pointer} ${page.paint('dim', `${number} │`)}${page.paint(SIGN_COLORS[sign], sign)}`
          : `  ${' '.repeat(number.length)} ${page.paint('dim', '│')} `;
      return `${INDENT}${gutter} ${page.paint(flagged ? undefined : 'dim', code)}`.trimEnd();
    });
  });
}

function fieldLines(name: string, text: string, page: Page): string[] {
  return passagesOf(text).flatMap(({ kind, text }, index) => {
    if (kind === 'prose') return page.prose(text, { lead: index === 0 ? label(name) : UNDER_LABEL });
    return [...(index === 0 ? page.prose('', { lead: label(name) }) : []), ...codeLines(text, page)];
  });
}

function suggestionLines(finding: Finding, page: Page): string[] {
  const suggestion = suggestionOf(finding);
  if (!suggestion) return [];
  const { action, code } = suggestion;
  return [
    ...page.prose(action + (code === undefined ? '.' : ':'), { lead: label('Edit') }),
    ...(code === undefined ? [] : codeLines(code, page)),
  ];
}

/** Neither wrapped nor marked, so that it can be copied. */
function codeLines(code: string, page: Page): string[] {
  return printable(code)
    .split('\n')
    .map((line) => (line === '' ? '' : UNDER_LABEL + INDENT + page.paint('green', line)));
}

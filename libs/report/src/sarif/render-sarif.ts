import type { Finding, Review } from '@precedent/contracts';
import type { ArtifactLocation, Fix, Location, Log, Notification, Result } from 'sarif';
import { inline } from '../markdown/escape.js';
import { adviceBlocks } from '../markdown/finding-blocks.js';
import { HIDDEN, printable } from '../printable.js';
import { COMMIT_MESSAGE, linesOf, placeOf, ranked, rankOf, suggestionOf } from '../wording/findings.js';
import { labelOf } from '../wording/precedents.js';
import { NO_MODEL, warningOf } from '../wording/summary.js';
import { reasonOf } from '../wording/unreviewed.js';
import { ruleOf } from './rules.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { blocker: 'error', major: 'warning', minor: 'note', convention: 'note' } as const;

export function renderSarif(review: Review): string {
  const findings = ranked(review.findings);
  const rules = new Map(findings.map(ruleOf).map((rule) => [rule.id, rule]));
  const { id, status, model, verdict, usage } = review;
  const log: Log = {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Precedent', rules: [...rules.values()] } },
        invocations: [
          { executionSuccessful: status === 'complete', toolExecutionNotifications: notificationsOf(review) },
        ],
        // In SARIF an empty list says that the code was checked and is clean.
        results: status === 'failed' && findings.length === 0 ? undefined : findings.map(resultOf),
        properties: { reviewId: id, status, model, verdict, usage },
      },
    ],
  };
  return `${JSON.stringify(log, undefined, 2).replace(HIDDEN, jsonEscape)}\n`;
}

function resultOf(finding: Finding): Result {
  const { id, severity, category, source, convention, ambiguous, citations, side, title, impact, fix } =
    finding;
  const headline = side === 'old' ? `${title} (${linesOf(finding)} before the change)` : title;
  const cited = citations.map((cited) => `Cites: ${labelOf(cited)}`);
  return {
    ruleId: ruleOf(finding).id,
    level: LEVELS[rankOf(finding)],
    message: {
      text: plainMessage(
        [headline, `Impact: ${impact}`, ...(fix ? [`Fix: ${fix}`] : []), ...cited].join('\n\n'),
      ),
      markdown: withoutPlaceholders([inline(headline), ...adviceBlocks(finding)].join('\n\n')),
    },
    locations: [locationOf(finding)],
    fingerprints: { 'precedentFindingId/v1': id },
    partialFingerprints: { 'precedentFindingId/v1': id },
    fixes: fixesOf(finding),
    properties: { severity, category, source, convention, ambiguous, citations },
  };
}

/** SARIF numbers lines at head, where an old line's number would point at other code. */
function isAtHead({ path, side, line }: Finding): boolean {
  return path !== '' && side === 'new' && line > 0;
}

function locationOf(finding: Finding): Location {
  const { path, line, endLine } = finding;
  // Code scanning services want a physical location for every result, so a commit message gets the root.
  if (path === '') return { ...fileLocation('.'), logicalLocations: [{ name: COMMIT_MESSAGE }] };
  if (!isAtHead(finding)) return fileLocation(path);
  return { physicalLocation: { artifactLocation: artifactAt(path), region: { startLine: line, endLine } } };
}

function fixesOf(finding: Finding): Fix[] | undefined {
  const suggestion = suggestionOf(finding);
  if (!suggestion || !isAtHead(finding)) return undefined;
  const { path, line, endLine } = finding;
  // A region stops short of its last line break, which a deletion has to take too.
  const replacement =
    suggestion.code === undefined
      ? { deletedRegion: { startLine: line, startColumn: 1, endLine: endLine + 1, endColumn: 1 } }
      : { deletedRegion: { startLine: line, endLine }, insertedContent: { text: suggestion.code } };
  return [
    {
      description: { text: plainMessage(finding.fix || finding.title) },
      artifactChanges: [{ artifactLocation: artifactAt(path), replacements: [replacement] }],
    },
  ];
}

function notificationsOf(review: Review): Notification[] {
  const notify = (level: Notification['level'], text: string): Notification => ({
    level,
    message: { text: plainMessage(text) },
  });
  const warning = warningOf(review);
  return [
    ...[...(warning ? [warning] : []), ...review.problems].map((text) => notify('error', text)),
    ...(review.model === null ? [notify('warning', `${NO_MODEL}.`)] : []),
    ...review.files
      .filter(({ status }) => status === 'failed' || status === 'skipped')
      .map((file) => ({
        ...notify(file.status === 'failed' ? 'error' : 'note', `Not reviewed: ${reasonOf(file)}`),
        locations: [fileLocation(file.path)],
      })),
    ...review.notices.map((text) => notify('note', text)),
    ...review.questions.map((text) => notify('note', `Question for the author: ${text}`)),
    ...review.withheld.map((item) =>
      notify('note', `Withheld by memory: ${item.title} (${placeOf(item)}). ${item.reason}`),
    ),
  ];
}

function fileLocation(path: string): Location {
  return { physicalLocation: { artifactLocation: artifactAt(path) } };
}

function artifactAt(path: string): ArtifactLocation {
  return { uri: path.toWellFormed().split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

/** Even in a plain message, SARIF reads `[text](target)` as a link. */
function plainMessage(text: string): string {
  return withoutPlaceholders(printable(text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text));
}

/** SARIF reads `{0}` as a placeholder, and a doubled brace as a literal one. */
function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}

/** Parses back to the same character, but cannot drive the terminal that the log is printed on. */
function jsonEscape(character: string): string {
  return character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
}

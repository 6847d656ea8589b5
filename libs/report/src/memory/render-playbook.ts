import type { AuthorPattern, Memory, Playbook } from '@precedent/contracts';
import { codeSpan, inline } from '../markdown/escape.js';
import { link } from '../markdown/link.js';
import { printable } from '../printable.js';

/** A lesson with long standing is linked to its latest occasions. */
const MAX_LINKS = 8;

export function renderPlaybook(playbook: Playbook): string {
  const { scope, superseded, patterns = [], undistilled } = playbook;
  const sections = [
    section('Conventions', playbook.conventions.map(entry)),
    section('Decisions', playbook.decisions.map(entry)),
    section('Suggestions that we turned down', playbook.rejections.map(entry)),
    section('Recurring bugs', playbook.bugs.map(entry)),
    section('Incidents', playbook.incidents.map(entry)),
    section('Superseded', superseded.map(entry)),
    section('People (for operators only)', patterns.map(patternEntry)),
  ].flat();
  const missing = `No model has yet read ${undistilled} of the threads, changes and document sections in memory. \`precedent memory distil\` adds their lessons.`;
  return `${[
    `# Review playbook: ${inline(scope)}`,
    ...(sections.length > 0 ? sections : ['No lessons yet.']),
    ...(undistilled > 0 ? [missing] : []),
  ].join('\n\n')}\n`;
}

/** Where it was said, as links where there are any. */
export function sourcesOf({ evidence, pr, url, document, createdAt }: Memory): string {
  const occasions = evidence.length > 0 ? evidence : [{ pr, url, path: document, at: createdAt }];
  const shown = occasions.toSorted((a, b) => a.at.localeCompare(b.at)).slice(-MAX_LINKS);
  const more = occasions.length - shown.length;
  return [...new Set(shown.map(occasion)), ...(more > 0 ? [`${more} earlier`] : [])].join(', ');
}

function section(heading: string, entries: readonly string[]): string[] {
  return entries.length === 0 ? [] : [`## ${heading}`, entries.join('\n')];
}

function entry(memory: Memory): string {
  const { id, kind, title, text, reason, path, replacedBy } = memory;
  const isRejection = kind === 'rejection';
  const repeatsTitle = text.startsWith(title.replace(/…$/, ''));
  const said = isRejection
    ? `**${inline(title.replace(/^Rejected: /, ''))}**`
    : [!repeatsTitle && `**${inline(title)}**`, inline(text)].filter(Boolean).join('  \n  ');
  const facts = [
    path && `in ${code(path)}`,
    sourcesOf(memory),
    code(id),
    replacedBy && `superseded by ${code(replacedBy)}`,
  ];
  return [`- ${said}`, reason && `Why: ${inline(reason)}`, facts.filter(Boolean).join(' · ')]
    .filter(Boolean)
    .join('  \n  ');
}

function patternEntry({ author, memory, pullRequests, expiresAt }: AuthorPattern): string {
  const where = pullRequests.map(occasion).join(', ');
  return `- ${code(author)}: ${inline(memory.title)}  \n  ${where} · expires ${expiresAt.slice(0, 10)}`;
}

function occasion({
  pr,
  url,
  path,
  at,
}: Pick<Memory['evidence'][number], 'pr' | 'url' | 'path' | 'at'>): string {
  const day = at.slice(0, 10);
  if (pr !== undefined) return `${link(`#${pr}`, url)} (${day})`;
  return path ? `${link(path, url)} (${day})` : link(day, url);
}

function code(text: string): string {
  return codeSpan(printable(text).replace(/\s+/g, ' '));
}

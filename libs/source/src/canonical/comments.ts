import { lineBefore, type Syntax } from './syntax.js';

const TOOLS =
  'eslint|tslint|biome-|oxlint|deno-|prettier-|istanbul|[cv]8 ignore|webpack[A-Z]|@vite-|@ts-|@jsx|@flow|[@#]__\\w+__|' +
  'noqa|nosec|nosem|nolint|NOSONAR|noinspection|pragma|ktlint|phpcs|@phpstan|@psalm|ReSharper|CHECKSTYLE|' +
  'coding[:=]|frozen_string_literal|sourceMappingURL|<reference|\\+build';
const PREFIXES = 'type|typed|pylint|pyright|mypy|ruff|flake8|fmt|isort|rubocop|lint|gitleaks';
/** Known tools, and Go's form for any tool: `//name:word`, with no space. */
const DIRECTIVE = new RegExp(
  `${TOOLS}|(#|//) *(${PREFIXES}) *:|//([a-z]+:[a-z]|line |export )|/\\* *globals? |^#!`,
);
const OF_THE_NEXT_LINE =
  /next-line|@ts-(ignore|expect-error)|-ignore\b|ignore next|nolint|go:(embed|no|link)/;
/** These govern a file, a region or a statement, so the place of the comment among the tokens says all. */
const OF_NO_LINE =
  /eslint-(dis|en)able(?!-)|@jsx|@flow|@ts-nocheck|go:build|coding[:=]|frozen_string|<reference|pragma: no|^# type: (?!.*(ignore|#))|type: \(|istanbul/;
/** Of those, these do nothing on a line of their own. */
const OF_ITS_STATEMENT = /pragma: no|^# type: [^(]/;

/** Whether a comment speaks to a tool, or some text may hold one that does. */
export function holdsDirective(text: string): boolean {
  return DIRECTIVE.test(text);
}

/** Whether a comment between definitions may govern more than the one that follows it. */
export function governsFile(comment: string): boolean {
  return holdsDirective(comment) && !OF_THE_NEXT_LINE.test(comment);
}

/**
 * Prose counts by its words, however they are wrapped. A directive counts exactly, and by which tokens stand on the
 * line that it binds to: its own, or the next when it stands alone.
 */
export function wordsOfComment(comment: Syntax, tokens: readonly Syntax[], source: string): string[] {
  const { text, start, line, endLine } = comment;
  if (!holdsDirective(text)) return wordsOfProse(text);
  if (text.startsWith('#!')) return [`${start === 0} ${text}`];
  const isAlone = !lineBefore(source, start).trim();
  if (OF_NO_LINE.test(text)) return [OF_ITS_STATEMENT.test(text) ? `${isAlone} ${text}` : text];
  const bound = isAlone ? endLine + 1 : line;
  const reach = [
    tokens.findIndex((token) => token.line === bound),
    tokens.findLastIndex((token) => token.line === bound),
  ];
  // Its line may belong to the next piece, which is known here only as text.
  const beyond = isAlone && reach[0] === -1 ? linesAfter(source, start + text.length).match(/\w+/g) : [];
  return [JSON.stringify([text, isAlone, reach, beyond])];
}

/** All that the directives in a stretch of the source may take in from around it. */
export function marginsOf(source: string, start: number, end: number): string[] {
  if (!holdsDirective(source.slice(start, end))) return [];
  return [String(start === 0), String(!lineBefore(source, start).trim()), linesAfter(source, end)];
}

/** The rest of the line, and the next. */
function linesAfter(source: string, index: number): string {
  const rest = /.*\n?.*/y;
  rest.lastIndex = index;
  return rest.exec(source)?.[0] ?? '';
}

/** Compilers and frameworks read doc comments, and lines that start with `@` or `+`, by the line. */
function wordsOfProse(text: string): string[] {
  const [marker] = /^(\/\*[*!]|\/\/[/!])/.exec(text) ?? [];
  const lines = text.replace(/^(\/\/+|#+|\/\*+)|\*\/$|^[ \t]*\*(?!\/)/gm, ' ').split('\n');
  return lines.flatMap((line) => {
    const words = line.match(/[^ \t\r]+/g) ?? [];
    const isRead = marker !== undefined || /^[@+]/.test(words[0] ?? '');
    return isRead && words.length > 0 ? [`${marker ?? ''}\n${words.join(' ')}`] : words;
  });
}

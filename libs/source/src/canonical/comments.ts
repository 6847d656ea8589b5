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

/** Whether a comment speaks to a tool, or some text may hold one that does. */
export function holdsDirective(text: string): boolean {
  return DIRECTIVE.test(text);
}

/** Whether a comment between definitions may govern more than the one that follows it. */
export function governsFile(comment: string): boolean {
  return holdsDirective(comment) && !OF_THE_NEXT_LINE.test(comment);
}

/** Prose counts by its words, however they are wrapped. A directive counts exactly, with the line that it binds to. */
export function wordsOfComment({ text, start }: Syntax, source: string): string[] {
  if (!holdsDirective(text)) {
    const prose = text.replace(/^(\/\/+|#+|\/\*+)|\*\/$|^[ \t]*\*(?!\/)/gm, ' ');
    return prose.match(/[^ \t\r\n]+/g) ?? [];
  }
  const before = lineBefore(source, start).trim();
  const after = before ? /.*/y : /.*\n?.*/y;
  after.lastIndex = start + text.length;
  return [[text, before, after.exec(source)?.[0].replace(/[ \t]+/g, ' ')].join('\0')];
}

import { lexer, walkTokens, type Token } from 'marked';

/** Short enough that a citation points near its rule, and that the budget leaves out little at a time. */
const MAX_CHARACTERS = 1400;
const LONG_BLOCK_PARTS = new RegExp(
  String.raw`[^]{1,${MAX_CHARACTERS}}(?:(?<=\n)|$)|[^]{1,${MAX_CHARACTERS}}(?<=\s)|[^]{1,${MAX_CHARACTERS}}`,
  'gu',
);

const RST_HEADING = /^(?<over>[=~^*"#+-]{3,}\n)?(?<title>.+)\n(?<mark>[=~^*"#+-])\k<mark>{2,}$/gm;
const ASCIIDOC_HEADING = /^(?<mark>=+) (?<title>.+)/gm;

/** A character for private use, which stands in for one. */
const UNDERSCORE = '\uE000';

export interface Section {
  /** The headings above it, outermost first. */
  readonly headings: readonly string[];
  readonly text: string;
  readonly line: number;
}

interface Block {
  readonly raw: string;
  readonly heading?: { readonly depth: number; readonly text: string };
}

export function isProse(path: string): boolean {
  return /(\.(md|mdx|mdc|markdown|rst|adoc|txt|cursorrules)|(^|\/)[^./]+)$/i.test(path);
}

/** Cuts a file at its headings, and a long section between its paragraphs or list items. */
export function sectionsOf(path: string, source: string): Section[] {
  const sections: Section[] = [];
  let above: NonNullable<Block['heading']>[] = [];
  let open = { text: '', line: 1, isHeaded: false };
  const close = (nextDepth: number): void => {
    const last = above.at(-1);
    // A heading with nothing under it is a rule itself, as in "## Never use var".
    const alone = open.isHeaded && last && nextDepth <= last.depth ? last.text : '';
    const text = open.text.replace(/^\s*\n/, '').trimEnd() || alone;
    if (/\p{L}/u.test(text)) sections.push({ headings: above.map((one) => one.text), text, line: open.line });
  };

  let [offset, line] = [0, 1];
  for (const { raw, heading } of blocksIn(path, source)) {
    // The lexer passes over a few things, such as a repeated link definition.
    const start = Math.max(offset, source.indexOf(raw, offset));
    line += source.slice(offset, start).split('\n').length - 1;
    offset = start;
    if (heading) {
      close(heading.depth);
      above = [...above.filter(({ depth }) => depth < heading.depth), heading];
      open = { text: '', line, isHeaded: true };
    } else if (open.text.trim() ? open.text.length + raw.length > MAX_CHARACTERS : !open.isHeaded) {
      close(Infinity);
      open = { text: raw, line, isHeaded: false };
    } else open.text += raw;
    if (source.startsWith(raw, start)) {
      line += raw.split('\n').length - 1;
      offset += raw.length;
    }
  }
  close(0);
  return sections;
}

/** The paths that a file includes, as `@path` or as Cursor's `[name](mdc:path)`. Code includes nothing. */
export function includesOf(body: string): string[] {
  const paths: string[] = [];
  // The lexer would take the underscores of a path such as __tests__/a.md for emphasis.
  void walkTokens(lexer(body.replaceAll('_', UNDERSCORE)), (token) => {
    if (token.type === 'link' && String(token.href).startsWith('mdc:'))
      paths.push(String(token.href).slice(4));
    if (token.type !== 'text' || token.tokens) return;
    for (const [, path = ''] of token.raw.matchAll(/(?:^|[\s(])@([^\s#]+)/g))
      paths.push(path.replace(/[.,;:!?)]+$/, ''));
  });
  return [...new Set(paths.map((path) => path.replaceAll(UNDERSCORE, '_')))];
}

function blocksIn(path: string, text: string): Block[] {
  if (/\.rst$/i.test(path)) return blocksAround(text, RST_HEADING);
  if (/\.adoc$/i.test(path)) return blocksAround(text, ASCIIDOC_HEADING);
  return isProse(path) ? lexer(text).flatMap(blocksOf) : cut(text);
}

/** For markup that is not Markdown. Each new way of marking a heading is one level deeper. */
function blocksAround(text: string, headings: RegExp): Block[] {
  const paragraphsOf = (part: string): Block[] => part.split(/(?<=\n\n)/).flatMap(cut);
  const blocks: Block[] = [];
  const styles: string[] = [];
  let end = 0;
  for (const { 0: raw, index, groups: { over = '', mark = '', title = '' } = {} } of text.matchAll(
    headings,
  )) {
    const style = over.charAt(0) + mark;
    if (!styles.includes(style)) styles.push(style);
    const heading = { depth: styles.indexOf(style) + 1, text: title.trim() };
    blocks.push(...paragraphsOf(text.slice(end, index)), { raw, heading });
    end = index + raw.length;
  }
  return [...blocks, ...paragraphsOf(text.slice(end))];
}

function blocksOf(token: Token): Block[] {
  const { type, raw } = token;
  if (type === 'heading') return [{ raw, heading: { depth: Number(token.depth), text: String(token.text) } }];
  // A comment is hidden from those who approve the file, and from the agents that it is written for.
  if (type === 'html') return raw.split(/<!--[^]*?-->/).flatMap(cut);
  if (type === 'hr' || type === 'def') return [];
  return (type === 'list' ? raw.split(/^(?=(?:[-*+]|\d+[.)]) )/m) : [raw]).flatMap(cut);
}

function cut(text: string): Block[] {
  return (text.match(LONG_BLOCK_PARTS) ?? []).map((raw) => ({ raw }));
}

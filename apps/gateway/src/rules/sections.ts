import { lexer, walkTokens, type Token } from 'marked';

/** Short enough that a citation points near its rule, and that the budget leaves out little at a time. */
const MAX_CHARACTERS = 1400;
const LONG_BLOCK_PARTS = new RegExp(
  String.raw`[^]{1,${MAX_CHARACTERS}}(?:(?<=\n)|$)|[^]{1,${MAX_CHARACTERS}}(?<=\s)|[^]{1,${MAX_CHARACTERS}}`,
  'gu',
);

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
export function sectionsOf(path: string, body: string): Section[] {
  const source = asMarkdown(path, body);
  const blocks = isProse(path) ? lexer(source).flatMap(blocksOf) : cut(source);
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
  for (const { raw, heading } of blocks) {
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
  void walkTokens(lexer(body), (token) => {
    if (token.type === 'link' && String(token.href).startsWith('mdc:'))
      paths.push(String(token.href).slice(4));
    if (token.type !== 'text' || token.tokens) return;
    for (const [, path = ''] of token.raw.matchAll(/(?:^|[\s(])@([^\s#]+)/g))
      paths.push(path.replace(/[.,;:!?)]+$/, ''));
  });
  return [...new Set(paths)];
}

/** Respells the headings of reStructuredText and AsciiDoc, line for line. To Markdown, `~~~` would open code. */
function asMarkdown(path: string, body: string): string {
  if (/\.adoc$/i.test(path)) return body.replace(/^=+(?= )/gm, (marks) => '#'.repeat(marks.length));
  if (!/\.rst$/i.test(path)) return body;
  const marks: string[] = [];
  return body.replace(
    /^((?:[=~^*"#+-]){3,}\n)?(.*\p{L}.*)\n([=~^*"#+-])\3{2,}$/gmu,
    (_: string, over: string | undefined, title: string, mark: string) => {
      if (!marks.includes(mark)) marks.push(mark);
      return `${over ? '\n' : ''}${'#'.repeat(Math.min(6, marks.indexOf(mark) + 1))} ${title.trim()}\n`;
    },
  );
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

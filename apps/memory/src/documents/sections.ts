import { basename } from 'node:path/posix';
import { lexer, type Token } from 'marked';

/** About what an embedding model reads, and a prompt shows of one memory. */
const MAX_CHARACTERS = 1400;
const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const ADR = /(^|[/_-])(adrs?|decisions?|decision-records|rfcs?)([/_.-]|\d)/i;
/** An ADR gives its status in its front matter, a line, a table row or a section of its own. */
const STATUS = /^#+ *status\s*$([^]*?)(?=^#|(?![^]))|^[ *_|-]*status[ *_]*[:=|](.*)$/im;
const NOT_IN_FORCE = /^[\s*_"'|>-]*(superseded|deprecated|rejected|withdrawn|proposed|draft)\b/im;

export interface Section {
  /** The file's name, then the headings above the text. */
  readonly title: string;
  readonly text: string;
}

/** The status of an ADR that does not hold. */
export function lapsedStatusOf(path: string, document: string): string | undefined {
  if (!ADR.test(path)) return undefined;
  const [, section, line] = STATUS.exec(document) ?? [];
  return NOT_IN_FORCE.exec(section ?? line ?? '')?.[1]?.toLowerCase();
}

/** Cuts a document at its headings, and a long section between its paragraphs or list items. */
export function sectionsOf(path: string, document: string): Section[] {
  if (lapsedStatusOf(path, document)) return [];
  const parts: { title: string; blocks: string[] }[] = [{ title: basename(path), blocks: [] }];
  let headings: { depth: number; text: string }[] = [];

  for (const token of lexer(document.replace(FRONT_MATTER, ''))) {
    if (token.type === 'heading') {
      const [depth, text] = [Number(token.depth), String(token.text)];
      headings = [...headings.filter((outer) => outer.depth < depth), { depth, text }];
      parts.push({
        title: [basename(path), ...headings.map((heading) => heading.text)].join(' › '),
        blocks: [],
      });
    } else parts.at(-1)?.blocks.push(...blocksOf(token));
  }
  return parts.flatMap(({ title, blocks }) => packed(blocks).map((text) => ({ title, text })));
}

function blocksOf({ type, raw }: Token): string[] {
  if (type === 'html' || type === 'def' || type === 'hr')
    return [raw.replace(/<!--[^]*?-->|<[^<>]*>|^\[.*\]:.*|^[-*_ ]+$/gm, '')];
  const blocks = type === 'list' ? raw.split(/^(?=(?:[-*+]|\d+[.)]) )/m) : [raw];
  return blocks.flatMap((block) => (block.length > MAX_CHARACTERS ? cut(block) : block));
}

function cut(block: string): string[] {
  return (
    block.match(
      new RegExp(String.raw`[^]{1,${MAX_CHARACTERS}}(?:(?<=\s)|$)|[^]{1,${MAX_CHARACTERS}}`, 'gu'),
    ) ?? []
  );
}

function packed(blocks: readonly string[]): string[] {
  const texts = [''];
  for (const block of blocks) {
    const last = texts.pop() ?? '';
    texts.push(...(last.length + block.length > MAX_CHARACTERS ? [last, block] : [last + block]));
  }
  return texts.map((text) => text.trim()).filter((text) => /\p{L}/u.test(text));
}

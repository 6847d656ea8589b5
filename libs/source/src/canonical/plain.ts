import { digestOf, wordsIn } from './gist.js';
import type { Document, Piece } from './piece.js';

export interface NumberedLine {
  readonly line: number;
  readonly text: string;
}

const OPENS_BLOCK = /^(?=\S).*[\p{L}\p{N}]/u;
/** A preprocessor's line, a shebang or a shell's options. */
const AMBIENT = /^(#(!|include|if|el|endif|pragma|undef)|set\s+[-+])/;

/**
 * Text that no grammar vouches for, compared exactly. A piece is a line at the margin with all that is indented under
 * it, and is taken to declare every word of that line; in a patch, whose margin may not be shown, every word it has.
 */
export function plainDocument(lines: readonly NumberedLine[], isWhole: boolean): Document {
  const blocks: NumberedLine[][] = [];
  lines.forEach((row, at) => {
    const follows = lines[at - 1]?.line === row.line - 1;
    if (follows && !OPENS_BLOCK.test(row.text)) blocks.at(-1)?.push(row);
    else blocks.push([row]);
  });
  return { isParsed: false, isOpaque: isWhole, pieces: blocks.map((block) => pieceOf(block, isWhole)) };
}

function pieceOf(block: readonly NumberedLine[], isWhole: boolean): Piece {
  const texts = block.map(({ text }) => text);
  const [first = ''] = texts;
  const names = [...new Set(texts.flatMap(wordsIn))];
  const offsets = texts.map((_, at) => at);
  return {
    digest: digestOf(texts),
    starts: offsets,
    ends: offsets,
    names,
    members: new Set(),
    fieldsSet: [],
    namesSet: [],
    isRelative: texts.some((text) => text.includes('./')),
    role: AMBIENT.test(first) ? 'ambient' : 'definition',
    declares: isWhole ? wordsIn(first) : names,
    line: block[0]?.line ?? 1,
    parent: undefined,
  };
}

import { secretAt, type Secret } from './secret.js';

/** How much of a value is looked up at each offset. A shorter value would match by chance. */
const HEAD = 4;
/** Longer values are sought in pieces, which bounds the work at one offset. */
const PIECE = 64;
/** A shorter value counts only as a whole word, so that a weak password does not riddle the code. */
const DISTINCTIVE = 12;

/** Other places where the secrets stand, without the context that gave them away. One pass, for any number. */
export function findRepeats(text: string, secrets: readonly Secret[]): Secret[] {
  const sources = new Map<string, Secret>();
  const lengthsByHead = new Map<string, Set<number>>();
  for (const secret of secrets) {
    const pieces = secret.spans.flatMap(({ start, end }) => piecesOf(text.slice(start, end)));
    for (const piece of pieces.filter((each) => !sources.has(each))) {
      const head = piece.slice(0, HEAD);
      sources.set(piece, secret);
      lengthsByHead.set(head, (lengthsByHead.get(head) ?? new Set<number>()).add(piece.length));
    }
  }

  const repeats: Secret[] = [];
  const starts = new Set(lengthsByHead.keys().map((head) => pairAt(head, 0)));
  for (let at = 0; sources.size > 0 && at < text.length; at++) {
    if (!starts.has(pairAt(text, at))) continue;
    const lengths = lengthsByHead.get(text.slice(at, at + HEAD));
    if (!lengths) continue;
    for (const length of lengths) {
      const source = sources.get(text.slice(at, at + length));
      const isWord = !/\w/.test(text.charAt(at - 1) + text.charAt(at + length));
      if (source && (length >= DISTINCTIVE || isWord))
        repeats.push(secretAt(source.kind, source.confidence, at, length));
    }
  }
  return repeats;
}

/** Two characters as a small number, which rules out most offsets without cutting a string. */
function pairAt(text: string, at: number): number {
  return (text.charCodeAt(at) << 8) ^ text.charCodeAt(at + 1);
}

function piecesOf(value: string): string[] {
  if (value.length < HEAD) return [];
  return Array.from({ length: Math.ceil(value.length / PIECE) }, (_, index) => {
    const end = Math.min((index + 1) * PIECE, value.length);
    return value.slice(Math.max(0, end - PIECE), end);
  });
}

import { languageOf, type Language } from '@precedent/source';

export interface Token {
  readonly hash: number;
  /** An identifier, which a rename may change. */
  readonly isName: boolean;
}

/** The words that are seldom anybody's variable, in any language. */
const KEYWORDS = new Set(
  `and as assert async await break case catch class const continue do elif else elsif except export extends false False
   finally for from function if import in instanceof interface is lambda let new nil None not null or raise
   rescue return self static struct super switch this throw true True try typeof undefined unless var void
   while with yield`.split(/\s+/),
);
/** Keywords here, and common names elsewhere: `fn` in JavaScript, `func` in Python. */
const OWN_KEYWORDS: Partial<Record<Language, readonly string[]>> = {
  go: ['defer', 'func', 'go', 'range'],
  php: ['fn'],
  python: ['def', 'del', 'pass', 'range'],
  ruby: ['def'],
  rust: ['fn', 'impl'],
};

const LITERAL = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\x60[^\x60]*\x60`;
const REST = String.raw`[\p{L}\p{N}_$]+|[=!]==?|[<>]=|=>|->|:=|&&|\|\||\?[?.]|\S`;
const SLASH_COMMENTS = new RegExp(
  String.raw`(^\s*\*(?:\s.*|/|$)|//.*|/\*.*?(?:\*/|$))|${LITERAL}|${REST}`,
  'gu',
);
const HASH_COMMENTS = new RegExp(String.raw`(#.*|""".*|'''.*)|${LITERAL}|${REST}`, 'gu');

/** What formatters add and drop. */
const LAYOUT = new Set([',', ';', ')', '{', '}', '\\']);
const MAX_LINE_LENGTH = 2000;

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return (product ^ (product >>> 15)) >>> 0;
}

/**
 * Reads a line without its comments and layout. Each line is read by itself, and by no grammar, so that a hunk
 * gives the same tokens as the whole file, in any language.
 */
export function tokeniserFor(path: string): (line: string) => Token[] {
  const language = languageOf(path);
  const usesHash = language
    ? ['python', 'ruby'].includes(language)
    : /\.(ya?ml|toml|sh|cfg|ini|txt)$/.test(path);
  const own = (language && OWN_KEYWORDS[language]) ?? [];
  return (line) => {
    const tokens: Token[] = [];
    let afterName = false;
    for (const [text, comment] of line
      .slice(0, MAX_LINE_LENGTH)
      .matchAll(usesHash ? HASH_COMMENTS : SLASH_COMMENTS)) {
      const isName: boolean = /^[\p{L}_$]/u.test(text) && !KEYWORDS.has(text) && !own.includes(text);
      // Python never has two names in a row, so this is a line of a docstring.
      if (isName && afterName && language === 'python' && !/^\s*(match|type|global|nonlocal) /.test(line))
        return [];
      // A parenthesis that makes no call only groups.
      const isLayout = comment !== undefined || LAYOUT.has(text) || (text === '(' && !afterName);
      if (!isLayout) tokens.push({ hash: hashOf(plain(text)), isName: isName && language !== undefined });
      afterName = isName;
    }
    return tokens;
  };
}

/** A string is the same in any quotes, whichever names it interpolates. */
function plain(text: string): string {
  if (text.length < 2 || !/^["'`]/.test(text)) return text;
  return `"${text.slice(1, -1).replace(/\{[^{}]*\}|\\(?=["'])/g, '')}`;
}

import type { SgNode } from '@ast-grep/napi';
import { languageOf } from '../language.js';
import { parse } from '../outline/parser.js';

/** What the syntax tree tells of a piece of code. A word in a comment or a message is not something it does. */
export interface Facts {
  /** The code without its comments, and with its strings emptied. */
  readonly code: string;
  readonly strings: readonly string[];
  /** The code of each loop. */
  readonly loops: readonly string[];
}

const NOT_CODE =
  /(\.(md|mdx|markdown|txt|rst|adoc|csv|svg|lock|json|ya?ml|toml|ini|xml|html?|s?css|less)|(^|\/)[^./]*)$/i;

// Tree-sitter's grammars name these kinds of node alike.
const STRING = /^(\w+_)?string(_literal|_expression)?$|^heredoc(_body)?$|^text_block$|^jsx_text$/;
const LOOP = /^(enhanced_)?(for|foreach|while|loop|do)(_in|_each)?(_statement|_expression)?$/;

/** Reads a fragment, which need not parse whole. Undefined for prose and data. */
export async function factsOf(path: string, fragment: string): Promise<Facts | undefined> {
  if (/\.sql$/i.test(path)) return { code: '', strings: [fragment], loops: [] };
  const known = languageOf(path);
  if (!known && NOT_CODE.test(path)) return undefined;
  // Most other languages write calls, strings and comments much as JavaScript does.
  const language = known ?? 'javascript';
  const text = language === 'php' && !fragment.includes('<?') ? `<?php\n${fragment}` : fragment;
  try {
    return factsIn(await parse(language, `${text}\n`), text);
  } catch {
    // No parser loads on this platform, or the nesting overflowed the stack.
    return { code: fragment, strings: [fragment], loops: [] };
  }
}

function factsIn(root: SgNode, text: string): Facts {
  const strings: string[] = [];
  const loops: string[] = [];
  let code = '';
  let read = 0;
  const copyUpTo = (index: number): void => {
    code += text.slice(read, index);
    read = Math.max(read, index);
  };

  const visit = (node: SgNode): void => {
    const kind = String(node.kind());
    const isString = STRING.test(kind);
    if (isString || kind.endsWith('comment')) {
      const { start, end } = node.range();
      copyUpTo(start.index);
      read = end.index;
      code += isString ? '""' : '';
      if (isString) strings.push(node.text());
    } else if (LOOP.test(kind)) {
      const { start, end } = node.range();
      copyUpTo(start.index);
      const from = code.length;
      node.namedChildren().forEach(visit);
      copyUpTo(end.index);
      loops.push(code.slice(from));
    } else {
      node.namedChildren().forEach(visit);
    }
  };
  visit(root);
  copyUpTo(text.length);
  return { code, strings, loops };
}

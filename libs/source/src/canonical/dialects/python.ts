import { unescapeQuotes, without, withoutTrailingComma, type Dialect } from '../dialect.js';
import { lineBefore, Unsound, type Syntax } from '../syntax.js';

const LISTS = new Set(['argument_list', 'parameters', 'list', 'set', 'dictionary']);
/** Where black adds and removes parentheses: around a whole operand of a statement. */
const TAKES_ANY_EXPRESSION =
  /^(assignment|augmented_assignment|(return|if|while|for|assert|raise|delete)_statement|elif_clause|keyword_argument|pair)$/;
const STRING = /^([a-z]*)("""|'''|"|')([^]*)\2$/i;

export const python: Dialect = {
  kept(all, node, parent) {
    const children = without(all, 'line_continuation');
    if (node.kind === 'import_from_statement') return without(children, '(', ')', ',');
    if (node.kind === 'parenthesized_expression')
      return TAKES_ANY_EXPRESSION.test(parent?.kind ?? '') ? children.slice(1, -1) : children;
    // The comma of `(a,)` and of `d[a,]` makes a tuple.
    const isList = LISTS.has(node.kind) || (node.kind === 'tuple' && children.length > 4);
    return isList ? withoutTrailingComma(children) : children;
  },

  spell({ kind, text }) {
    if (kind === 'integer' || kind === 'float') return text.toLowerCase();
    const [, letters, , content] = (kind === 'string' && STRING.exec(text)) || [];
    if (letters === undefined || content === undefined) return text;
    const prefix = letters.toLowerCase().replace('u', '');
    return `${prefix}"${prefix.includes('r') ? content : unescapeQuotes(content)}`;
  },

  /** The grammar forgives indentation that Python does not, so each logical line gets its depth by Python's rule. */
  layout(leaves, source) {
    const marks = new Map<Syntax, string>();
    const indents: string[] = [];
    let brackets = 0;
    let previous: Syntax | undefined;
    for (const leaf of leaves) {
      if (leaf.kind === 'line_continuation') continue;
      if (!previous || (brackets === 0 && leaf.line > previous.endLine && !isContinued(leaf, source))) {
        const indent = lineBefore(source, leaf.start);
        const last = indents.at(-1);
        if (last === undefined || (indent !== last && indent.startsWith(last))) indents.push(indent);
        if (!indents.includes(indent)) throw new Unsound();
        indents.length = indents.indexOf(indent) + 1;
        marks.set(leaf, `\n${indents.length}`);
      }
      if (/^[([{]$/.test(leaf.kind)) brackets++;
      if (/^[)\]}]$/.test(leaf.kind)) brackets--;
      previous = leaf;
    }
    return marks;
  },
};

function isContinued(leaf: Syntax, source: string): boolean {
  const end = leaf.start - lineBefore(source, leaf.start).length - 1;
  return source[end - 1] === '\\' && !/^\s*#/.test(lineBefore(source, end));
}

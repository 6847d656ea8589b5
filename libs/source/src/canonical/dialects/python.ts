import { unescapeQuotes, without, withoutTrailingComma, type Dialect } from '../dialect.js';
import { lineBefore, Unsound, type Syntax } from '../syntax.js';

const LISTS = new Set(['argument_list', 'parameters', 'list', 'set', 'dictionary']);
/** Where black adds and removes parentheses: around a whole operand of a statement. */
const TAKES_ANY_EXPRESSION =
  /^(assignment|augmented_assignment|(return|if|while|for|assert|raise|delete)_statement|(elif|except)_clause|as_pattern|keyword_argument|pair|list|argument_list)$/;
const TAKES_BARE_TUPLE = /^(assignment|(return|for)_statement)$/;
const STRING = /^([a-z]*)("""|'''|"|')([^]*)\2$/i;

export const python: Dialect = {
  synonyms: { tuple: 'expression_list', tuple_pattern: 'pattern_list' },

  kept(all, node, parent) {
    const children = without(all, 'line_continuation');
    if (node.kind === 'class_definition')
      return children.filter((child) => child.kind !== 'argument_list' || child.children.length > 2);
    if (node.kind === 'import_from_statement') return without(children, '(', ')', ',');
    if (node.kind === 'parenthesized_expression')
      return TAKES_ANY_EXPRESSION.test(parent?.kind ?? '') ? children.slice(1, -1) : children;
    // The comma of `(a,)` and of `d[a,]` makes a tuple.
    const isTuple = node.kind === 'tuple' || node.kind === 'tuple_pattern';
    const listed =
      LISTS.has(node.kind) || (isTuple && children.length > 4) ? withoutTrailingComma(children) : children;
    return isTuple && listed.length > 2 && TAKES_BARE_TUPLE.test(parent?.kind ?? '')
      ? listed.slice(1, -1)
      : listed;
  },

  spell({ kind, text }) {
    if (kind === 'integer' || kind === 'float') return text.toLowerCase();
    const [, letters, , content] = kind === 'string' ? (STRING.exec(text) ?? []) : [];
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
    let mark: string | undefined;
    for (const leaf of leaves) {
      if (leaf.kind === 'line_continuation') continue;
      if (!previous || (brackets === 0 && leaf.line > previous.endLine && !isContinued(leaf, source))) {
        const indent = lineBefore(source, leaf.start);
        const last = indents.at(-1);
        if (last === undefined || (indent !== last && indent.startsWith(last))) indents.push(indent);
        if (!indents.includes(indent)) throw new Unsound();
        indents.length = indents.indexOf(indent) + 1;
        mark = `\n${indents.length}`;
      }
      // An opening parenthesis may be one that does not count.
      if (mark && leaf.kind !== '(') {
        marks.set(leaf, mark);
        mark = undefined;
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

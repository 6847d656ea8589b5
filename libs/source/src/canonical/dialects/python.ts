import { spellNumber, unescapeQuotes, without, withoutTrailingComma, type Dialect } from '../dialect.js';
import { lineBefore, Unsound, type Syntax } from '../syntax.js';

const LISTS = new Set(['argument_list', 'parameters', 'list', 'set', 'dictionary']);
/** Where black adds and removes parentheses: around a whole operand of a statement. */
const TAKES_ANY_EXPRESSION =
  /^(assignment|augmented_assignment|(return|if|while|for|assert|raise|delete)_statement|(elif|except)_clause|as_pattern|keyword_argument|pair|list|argument_list)$/;
const TAKES_CONDITIONAL = /^(tuple|expression_list|set|lambda|subscript|(typed_)?default_parameter)$/;
const TAKES_BARE_TUPLE = /^(assignment|(return|for)_statement)$/;
const OPENS_BLOCK = /^(async|def|class|if|elif|else|for|while|try|except|finally|with)$/;
const STRING = /^([a-z]*)("""|'''|"|')([^]*)\2$/i;

export const python: Dialect = {
  synonyms: { tuple: 'expression_list', tuple_pattern: 'pattern_list' },

  kept(all, node, parent) {
    const children = without(all, 'line_continuation');
    if (node.kind === 'class_definition')
      return children.filter((child) => child.kind !== 'argument_list' || child.children.length > 2);
    if (node.kind === 'import_from_statement') return without(children, '(', ')', ',');
    if (node.kind === 'parenthesized_expression') {
      const around = parent?.kind ?? '';
      const isConditional = children[1]?.kind === 'conditional_expression' && TAKES_CONDITIONAL.test(around);
      return isConditional || TAKES_ANY_EXPRESSION.test(around) ? children.slice(1, -1) : children;
    }
    // The comma of `(a,)` and of `d[a,]` makes a tuple.
    const isTuple = node.kind === 'tuple' || node.kind === 'tuple_pattern';
    const listed =
      LISTS.has(node.kind) || (isTuple && children.length > 4) ? withoutTrailingComma(children) : children;
    return isTuple && listed.length > 2 && TAKES_BARE_TUPLE.test(parent?.kind ?? '')
      ? listed.slice(1, -1)
      : listed;
  },

  spell({ kind, text }, parent) {
    if (kind === 'integer' || kind === 'float') return spellNumber(text);
    const [, letters, , content] = kind === 'string' ? (STRING.exec(text) ?? []) : [];
    if (letters === undefined || content === undefined) return text;
    const prefix = letters.toLowerCase().replace('u', '');
    const isDocstring = !prefix && parent?.kind === 'expression_statement' && parent.children.length === 1;
    const value = isDocstring ? withoutMargin(content) : content;
    return `${prefix}"${prefix.includes('r') ? value : unescapeQuotes(value)}`;
  },

  /** The grammar forgives indentation that Python does not, so each logical line gets its depth by Python's rule. */
  layout(leaves, source) {
    const marks = new Map<Syntax, string>();
    const indents: string[] = [];
    let brackets = 0;
    let previous: Syntax | undefined;
    let mark: string | undefined;
    let opening: Syntax | undefined;
    for (const leaf of leaves) {
      if (leaf.kind === 'line_continuation') continue;
      if (!previous || (brackets === 0 && leaf.line > previous.endLine && !isContinued(leaf, source))) {
        const indent = lineBefore(source, leaf.start);
        const last = indents.at(-1);
        const isDeeper = last !== undefined && indent !== last && indent.startsWith(last);
        if (last === undefined || isDeeper) indents.push(indent);
        if (!indents.includes(indent) || (isDeeper && previous?.kind !== ':')) throw new Unsound();
        indents.length = indents.indexOf(indent) + 1;
        // A block means the same on the line of its header.
        mark = isDeeper && OPENS_BLOCK.test(opening?.kind ?? '') ? undefined : `\n${indents.length}`;
        opening = leaf;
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

/** Python strips the indentation that a docstring's lines share, and its tools the space at its end. */
function withoutMargin(docstring: string): string {
  if (docstring.includes('\\')) return docstring;
  const [first = '', ...rest] = (docstring.trimEnd() || docstring).split('\n');
  const margin = rest.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/[^ ]/)) : least),
    Infinity,
  );
  return [first, ...rest.map((line) => (line.trim() ? line.slice(margin) : ''))].join('\n');
}

function isContinued(leaf: Syntax, source: string): boolean {
  const end = leaf.start - lineBefore(source, leaf.start).length - 1;
  return source[end - 1] === '\\' && !/^\s*#/.test(lineBefore(source, end));
}

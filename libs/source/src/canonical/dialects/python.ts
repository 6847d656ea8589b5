import { holdsDirective } from '../comments.js';
import { spellNumber, unescapeQuotes, without, withoutTrailingComma, type Dialect } from '../dialect.js';
import { lineBefore, Unsound, type Syntax } from '../syntax.js';

const LISTS = new Set(['argument_list', 'parameters', 'list', 'set', 'dictionary']);
/** Where black adds and removes parentheses: around a whole operand of a statement. */
const TAKES_ANY_EXPRESSION =
  /^(assignment|augmented_assignment|(return|if|while|for|assert|raise|delete)_statement|(elif|except)_clause|as_pattern|keyword_argument|pair|list|argument_list)$/;
const TAKES_CONDITIONAL = /^(tuple|expression_list|set|lambda|subscript|(typed_)?default_parameter)$/;
/** The grammar takes these bare anywhere, and Python does not. */
const TAKES_BARE_WALRUS = /^((if|while)_statement|elif_clause|list|argument_list)$/;
const TAKES_BARE_YIELD = /^(augmented_)?assignment$/;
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
    if (node.kind === 'parenthesized_expression')
      return mayStandBare(children[1], parent?.kind ?? '') ? children.slice(1, -1) : children;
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
    let isHeader = false;
    let colons = 0;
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
        mark = isDeeper && isHeader && colons === 1 ? undefined : `\n${indents.length}`;
        [isHeader, colons] = [OPENS_BLOCK.test(leaf.kind), 0];
      }
      // A lambda counts too, so that its colon never passes for the header's.
      if (brackets === 0 && (leaf.kind === ':' || leaf.kind === 'lambda')) {
        colons++;
        if (isHeader && leadsToDirective(leaf, source)) marks.set(leaf, 'directed');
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

function mayStandBare(inner: Syntax | undefined, around: string): boolean {
  const isConditional = inner?.kind === 'conditional_expression';
  // The grammar reads `a := b if c else d` as a choice between `a := b` and `d`.
  const head = isConditional ? inner.children[0] : inner;
  if (head?.kind === 'named_expression') return TAKES_BARE_WALRUS.test(around);
  if (inner?.kind === 'yield') return TAKES_BARE_YIELD.test(around);
  return TAKES_ANY_EXPRESSION.test(around) || (isConditional && TAKES_CONDITIONAL.test(around));
}

/** Whether a block follows on this line, and then a directive, which there governs the header as well. */
function leadsToDirective({ start }: Syntax, source: string): boolean {
  const rest = source.slice(start + 1, source.indexOf('\n', start));
  return /^\s*[^\s#]/.test(rest) && holdsDirective(rest);
}

/**
 * Tools strip the indentation that a docstring's lines share, and the blank lines at its end. Spaces after text count
 * in a doctest, and the indentation does under a first line that is a doctest or a heading, as docopt's `Usage:`.
 */
function withoutMargin(docstring: string): string {
  const [first = '', ...below] = docstring.split(/\r?\n/);
  if (docstring.includes('\\') || />>>|:\s*$/.test(first)) return docstring;
  const lines = below.map((line) => (/[^ \t]/.test(line) ? line : ''));
  const rest = lines.slice(0, lines.findLastIndex(Boolean) + 1);
  const margin = rest.reduce(
    (least, line) => (line ? Math.min(least, line.search(/[^ ]/)) : least),
    Infinity,
  );
  return [first, ...rest.map((line) => line.slice(margin))].join('\n');
}

function isContinued(leaf: Syntax, source: string): boolean {
  const end = leaf.start - lineBefore(source, leaf.start).length - 1;
  return source[end - 1] === '\\' && !/^\s*#/.test(lineBefore(source, end));
}

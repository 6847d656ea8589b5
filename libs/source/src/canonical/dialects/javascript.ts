import { spellNumber, unescapeQuotes, without, withoutTrailingComma, type Dialect } from '../dialect.js';
import { isComment, leavesOf, Unsound, type Syntax } from '../syntax.js';

/** Parentheses here can cut an optional chain short, or the grammar's precedence is not the language's. */
const BINDS_TIGHTLY = new Set([
  'member_expression',
  'subscript_expression',
  'call_expression',
  'new_expression',
  'non_null_expression',
  'unary_expression',
  'update_expression',
  'await_expression',
  'as_expression',
  'satisfies_expression',
  'type_assertion',
]);
const CASTS = new Set(['as_expression', 'satisfies_expression']);
const LOGICAL = new Set(['&&', '||', '??']);
const EACH_TEST = /^[fx]?(it|test|describe)(\.\w+)*\.each$/;
const KEYED = new Set(['pair', 'pair_pattern', 'property_signature']);
/** A line break after one of these ends the statement, though the grammar reads on into some tokens. */
const RESTRICTED = new Set(['return', 'yield', 'break', 'continue']);
const READS_ON = /^[([`+\-*/<.]/;
/** Before a line break these are names, or errors. */
const NEVER_LAST = new Set(['throw', 'async', 'abstract', 'declare', 'accessor', 'type']);
/** In a class these go with the member on the next line, where the grammar may see a field of that name. */
const MODIFIERS = new Set(['static', 'get', 'set']);
/** Without parentheses, what starts with one of these is a block or a declaration there. */
const OPENS_STATEMENT = /^(\{|function|class|async)$/;
const TAKES_STATEMENT = new Set(['arrow_function', 'expression_statement', 'export_statement']);
/** As bare operands these are errors, or take in what follows. */
const LOOSE = /^(arrow_function|(augmented_)?assignment_expression|yield_expression)$/;

export const javascript: Dialect = {
  kept(children, node, parent) {
    switch (node.kind) {
      case 'for_statement':
      case 'empty_statement':
        return children;
      case 'expression_statement':
        if (isNoExpression(node)) throw new Unsound();
        return children.length < 2 ? children : without(children, ';');
      case 'field_definition':
      case 'public_field_definition':
        if (MODIFIERS.has(children.at(-1)?.text ?? '') && children.at(-2)?.kind !== '=') throw new Unsound();
        return children;
      case 'parenthesized_expression':
        return areRedundant(children, parent) ? children.slice(1, -1) : children;
      case 'binary_expression':
        return chained(node, children[1]?.kind ?? '') ?? children;
      case 'call_expression':
        return isTableOfTests(children) ? children.map(unindented) : children;
      case 'formal_parameters': {
        const listed = withoutTrailingComma(children);
        return parent?.kind === 'arrow_function' && listed.length === 3 ? listed.slice(1, -1) : listed;
      }
      case 'new_expression':
        return children.filter((child) => child.kind !== 'arguments' || child.children.length > 2);
      case 'union_type':
      case 'intersection_type':
        return children.length === 2 ? children.slice(1) : children;
      case 'object_type':
      case 'interface_body':
        return without(children, ';', ',');
      case 'statement_block':
      case 'switch_case':
        return without(children, 'empty_statement');
      case 'jsx_element':
        return withTextJoined(children);
      default:
        return children.length < 2 ? children : withoutTrailingComma(without(children, ';'));
    }
  },

  spell(leaf, parent) {
    const { kind, text } = leaf;
    // `010` is 8, and `010.0` an error.
    if (kind === 'number') return /^0\d/.test(text) ? text : spellNumber(text).replace(/\.(?=e|$)/, '');
    // The keyword of TypeScript's type has the same kind as a literal.
    if (kind !== 'string' || text === 'string') return text;
    const content = text.slice(1, -1);
    if (parent?.kind === 'jsx_attribute') return `"${content}`;
    const isKey = parent && KEYED.has(parent.kind) && parent.children[0] === leaf;
    return isKey && /^[a-z_$][\w$]*$/i.test(content) ? content : `"${unescapeQuotes(content)}`;
  },

  layout(leaves, source) {
    const marks = new Map<Syntax, string>();
    leaves.forEach((leaf, at) => {
      const next = leaves[at + 1];
      if (!next || next.line === leaf.endLine) return;
      const isCut = RESTRICTED.has(leaf.kind)
        ? READS_ON.test(next.text) || source.slice(leaf.start, next.start).includes('/*')
        : NEVER_LAST.has(leaf.kind);
      if (isCut) marks.set(leaf, '\n');
    });
    return marks;
  },
};

function areRedundant(children: readonly Syntax[], parent: Syntax | undefined): boolean {
  const inner = children[1]?.kind ?? '';
  if (children.length !== 3 || !parent || BINDS_TIGHTLY.has(parent.kind)) return false;
  if (TAKES_STATEMENT.has(parent.kind) && isMistakable(children[1], parent)) return false;
  // In parentheses, 'use strict' is no directive.
  if (parent.kind === 'expression_statement') return inner !== 'string';
  if (parent.kind !== 'binary_expression') return true;
  // The grammar lets `-a ** b` and `a ?? b || c` through, and the language does not.
  const operators = [parent, children[1]].map(
    (node) => node?.children.filter(({ kind }) => !isComment(kind))[1]?.kind,
  );
  if (operators[0] === '**' && inner === 'unary_expression') return false;
  if (operators.includes('??') && operators.some((one) => one === '||' || one === '&&')) return false;
  return !CASTS.has(inner) && !LOOSE.test(inner);
}

/** Test runners read such a template as a table, and prettier indents it with the code. */
function isTableOfTests([tag, template]: readonly Syntax[]): boolean {
  if (!tag || template?.kind !== 'template_string') return false;
  return EACH_TEST.test(
    leavesOf([tag])
      .map(({ text }) => text)
      .join(''),
  );
}

function unindented(template: Syntax): Syntax {
  const children = template.children.map((part) =>
    part.kind === 'string_fragment' ? { ...part, text: part.text.replace(/\n[ \t]+/g, '\n') } : part,
  );
  return { ...template, children };
}

/** The operands and operators of `a || (b || c)`, which is `a || b || c` however it is grouped. */
function chained(node: Syntax, operator: string): Syntax[] | undefined {
  if (!LOGICAL.has(operator)) return undefined;
  const parts = node.children.filter(({ kind }) => !isComment(kind));
  if (node.kind === 'parenthesized_expression' && parts[1] && parts.length === 3)
    return chained(parts[1], operator);
  if (node.kind !== 'binary_expression' || parts[1]?.kind !== operator) return undefined;
  return parts.flatMap((part) => chained(part, operator) ?? part);
}

/** The grammar reads `{} || a` as an expression, where the language sees a block and then an error. */
function isNoExpression({ kind, children: [first] }: Syntax): boolean {
  return first ? isNoExpression(first) : /^(\{|function|class)$/.test(kind);
}

/** The grammar reads `() => { a: 1 }` as returning an object. */
function isMistakable(inner: Syntax | undefined, parent: Syntax): boolean {
  const first = inner ? (leavesOf([inner])[0]?.kind ?? '') : '';
  return parent.kind === 'arrow_function' ? first === '{' : OPENS_STATEMENT.test(first);
}

/** Text as JSX renders it: a line break is one space inside a text and nothing at its ends, and `{' '}` is a space. */
function withTextJoined(children: readonly Syntax[]): Syntax[] {
  const joined: Syntax[] = [];
  for (const child of children) {
    const text = renderedText(child);
    const last = joined.at(-1);
    if (text === undefined) joined.push(child);
    else if (last?.kind === 'jsx_text') joined[joined.length - 1] = { ...last, text: last.text + text };
    else if (text) joined.push({ ...child, kind: 'jsx_text', children: [], text: `>${text}` });
  }
  return joined;
}

function renderedText(node: Syntax): string | undefined {
  if (node.kind === 'jsx_text') {
    return node.text
      .split(/[ \t]*\n[ \t]*/)
      .filter(Boolean)
      .join(' ');
  }
  const isShort = node.kind === 'jsx_expression' && node.children.length === 3;
  return isShort && /^(' '|" ")$/.test(leavesOf([node])[1]?.text ?? '') ? ' ' : undefined;
}

import { languageOf } from '../../src/index.js';
import { parse } from '../../src/outline/parser.js';

export interface Mutation {
  kind: string;
  /** Counts from 1. */
  line: number;
  start: number;
  end: number;
  text: string;
}

const OPERATORS = {
  ...{ '<': '<=', '<=': '<', '>': '>=', '>=': '>', '==': '!=', '!=': '==', '===': '!==', '!==': '===' },
  ...{ '+': '-', '-': '+', '*': '/', '&&': '||', '||': '&&', '??': '||', and: 'or', or: 'and', in: 'not in' },
};

export const apply = (source: string, ...mutations: Mutation[]): string =>
  mutations
    .toSorted((one, other) => other.start - one.start)
    .reduce(
      (text, { start, end, text: replacement }) => text.slice(0, start) + replacement + text.slice(end),
      source,
    );

/** Every way to change the meaning of a file by one token. It shares only the parser with the code under test. */
export async function mutationsOf(path: string, source: string): Promise<Mutation[]> {
  const language = languageOf(path);
  const found: Mutation[] = [];
  const add = (kind, node, text, { from = 0, last = node } = {}) => {
    const { start } = node.range();
    found.push({ kind, line: start.line + 1, start: start.index + from, end: last.range().end.index, text });
  };
  const visit = (node) => {
    const kind = node.kind();
    const children = node.children();
    if (/^(binary_(expression|operator)|(boolean|comparison)_operator)$/.test(kind)) {
      const swapped = Object.hasOwn(OPERATORS, children[1].text()) && OPERATORS[children[1].text()];
      if (swapped && (language === 'python' || swapped !== 'not in')) add('operator', children[1], swapped);
    } else if (/^(number|integer|int_literal)$/.test(kind) && /^\d+$/.test(node.text())) {
      add('constant', node, String(Number(node.text()) + 1));
    } else if (kind === 'true' || kind === 'false') {
      add('constant', node, { true: 'false', false: 'true', True: 'False', False: 'True' }[node.text()]);
    } else if (/^(string_fragment|string_content|interpreted_string_literal_content)$/.test(kind)) {
      add('constant', node, ` ${node.text()}`);
    } else if (/^(unary_expression|not_operator)$/.test(kind) && /^(!|not)$/.test(children[0].text())) {
      add('negation', node, children[1].text());
    } else if (kind === 'arguments' || kind === 'argument_list') {
      const [one, other] = node.namedChildren();
      const isPlain = (argument) => argument && !/comment|keyword|splat|variadic/.test(argument.kind());
      if (isPlain(one) && isPlain(other) && one.text() !== other.text()) {
        const between = source.slice(one.range().end.index, other.range().start.index);
        add('argument order', one, other.text() + between + one.text(), { last: other });
      }
    } else if (kind === 'block' && language === 'python') {
      const statements = children.filter((child) => child.isNamed() && child.kind() !== 'comment');
      for (const statement of statements) {
        const { index, column } = statement.range().start;
        if (column < 4 || source.slice(index - column, index).trim()) continue;
        add('indentation', statement, statement.text(), { from: -4 });
        // A block's only statement means the same further in.
        if (statements.length > 1) add('indentation', statement, `    ${statement.text()}`);
      }
    }
    children.forEach(visit);
  };
  visit(await parse(language, source));
  return found;
}

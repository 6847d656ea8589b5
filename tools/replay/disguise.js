// Disguises code by its syntax tree and by Prettier, neither of which the product's fingerprints use.
import go from '@ast-grep/lang-go';
import python from '@ast-grep/lang-python';
import { parse, registerDynamicLanguage } from '@ast-grep/napi';
import { format } from 'prettier';

registerDynamicLanguage({ go, python });

const GRAMMARS = {
  ts: 'TypeScript',
  tsx: 'Tsx',
  js: 'JavaScript',
  mjs: 'JavaScript',
  go: 'go',
  py: 'python',
};
const STYLE = {
  printWidth: 60,
  semi: true,
  singleQuote: false,
  trailingComma: 'all',
  useTabs: true,
  arrowParens: 'avoid',
};

const grammarOf = (path) => GRAMMARS[path.split('.').at(-1)];
export const isCode = (path) => grammarOf(path) !== undefined;

function leavesOf(path, text) {
  const leaves = [];
  const visit = (node) => (node.isLeaf() ? leaves.push(node) : node.children().forEach(visit));
  const root = parse(grammarOf(path), text).root();
  visit(root);
  return { root, leaves };
}

const isName = (node) => /identifier/.test(node.kind()) && !['self', '_'].includes(node.text());

export function namesIn(path, text) {
  return new Set(
    leavesOf(path, text)
      .leaves.filter(isName)
      .map((node) => node.text()),
  );
}

/** Renames variables, functions, members and types alike, except those in `kept`. Lines keep their numbers. */
export function rename(path, text, kept = new Set()) {
  const { root, leaves } = leavesOf(path, text);
  const names = leaves.filter((node) => isName(node) && !kept.has(node.text()));
  const edits = names.map((node) =>
    node.replace(node.text().replace(/[^#]+/, (name) => `x${[...name].reverse().join('')}`)),
  );
  return '\n'.repeat(root.range().start.line) + root.commitEdits(edits);
}

/** Prettier in another style where it applies. Otherwise one argument to a line, and Python's quotes swapped. */
export async function reformat(path, text) {
  if (!/\.(go|py)$/.test(path)) return format(text, { ...STYLE, filepath: path }).catch(() => text);
  const { root, leaves } = leavesOf(path, text);
  const edits = leaves.flatMap((node) => {
    const [word, parent] = [node.text(), node.parent()];
    if (/^(argument_list|parameter_list|parameters)$/.test(parent?.kind()) && parent.children().length > 2) {
      if (word === '(' || word === ',') return node.replace(`${word}\n        `);
      if (word === ')' && node.prev().text() !== ',') return node.replace(',\n    )');
    }
    const isPlainString = /^string_(start|end)$/.test(node.kind()) && /^\w*'[^'"]*'$/.test(parent.text());
    return isPlainString ? node.replace(word.replace("'", '"')) : [];
  });
  return root.commitEdits(edits);
}

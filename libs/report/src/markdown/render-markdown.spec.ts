import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { aFinding, aFullReview, aReview, aReviewSaying } from '../../test/reviews.js';
import { inline } from './escape.js';
import { renderMarkdown } from './render-markdown.js';

const parser = new MarkdownIt({ html: true, linkify: true });
// Like the code hosts, which link an address only when it has a scheme or starts with www.
parser.linkify.set({ fuzzyLink: false });

const tokensOf = (markdown) => parser.parse(markdown, {}).flatMap((token) => token.children ?? token);
const contentsOf = (markdown, type) =>
  tokensOf(markdown)
    .filter((token) => token.type === type)
    .map(({ content }) => content);
const withFinding = (overrides) => renderMarkdown(aReview({ findings: [aFinding(overrides)] }));

const FRAGMENTS = [
  ...[
    '@team',
    '@org/team',
    '@{123}',
    'a@example.com',
    '&#64;team',
    '#12',
    'GH-3',
    ':tada:',
    '/approve',
    '/close',
  ],
  ...['![a](https://example.com/a.png)', '[a](b)', '[a]: b', 'https://example.com', 'www.example.com'],
  ...[
    '<img src=x>',
    '<!--',
    '</details>',
    '`',
    '``',
    '```',
    '~~~',
    '```suggestion',
    '```mermaid',
    '\\',
    '**',
    '_',
    '~~',
  ],
  ...[
    '# ',
    '> ',
    '- ',
    '1. ',
    '---',
    '===',
    '|',
    ':-:',
    ' ',
    '    ',
    '\t',
    '\n',
    '\n',
    '\n\n',
    '\r',
    'a',
    '(',
    ')',
    '.',
  ],
];
const markup = fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1 }).map((parts) => parts.join(''));

it('lays out every section, the summary and problems first', () => {
  expect(renderMarkdown(aFullReview())).toMatchSnapshot();
});

it.each(['partial', 'failed'] as const)('does not let an empty %s review look clean', (status) => {
  const markdown = renderMarkdown(aReview({ status }));
  expect(markdown).toMatch(new RegExp(`^> This review (is )?${status}`, 'm'));
  expect(markdown).not.toMatch(/no findings/i);
});

it.each([
  ['Ask @shop/admins, then retry.', 'Ask `@shop/admins`, then retry.'],
  ['Fixes #12 (see https://example.com/a).', 'Fixes `#12` (see `https://example.com/a`).'],
  ['/approve', '`/approve`'],
  ['`a`@team', '`a@team`'],
  ['Use `List<T>` or `` a`b ``, not List<T>.', 'Use `List<T>` or ``a`b``, not List&lt;T&gt;.'],
  ['max_size / 2 in std::vec::Vec at 10:30:15', 'max_size / 2 in std::vec::Vec at 10:30:15'],
  ['__init__ costs $5', '\\_\\_init\\_\\_ costs \\$5'],
])('writes %j as %j', (text, markdown) => {
  expect(inline(text)).toBe(markdown);
});

it('lets no field add markup, a mention, a link or a command', () => {
  const isLayout = ({ type }) =>
    !/^(text|code_inline|fence|hardbreak|paragraph_open|paragraph_close)$/.test(type);
  const layoutOf = (markdown) =>
    tokensOf(markdown)
      .filter(isLayout)
      .map(({ type }) => type);
  const harmless = layoutOf(renderMarkdown(aReviewSaying('word')));

  return fc.assert(
    fc.property(markup, markup, (before, after) => {
      const markdown = renderMarkdown(aReviewSaying(`${before}a${after}`));
      expect(layoutOf(markdown)).toEqual(harmless);
      for (const text of contentsOf(markdown, 'text'))
        expect(text).not.toMatch(/@\S|#\d|:\/\/|www\.|:tada:|^\/\w/);
      for (const { type, info } of tokensOf(markdown))
        if (type === 'fence') expect(info).toMatch(/^(diff)?$/);
    }),
    { seed: 5, numRuns: 400 },
  );
});

it('loses no character of prose', () => {
  return fc.assert(
    fc.property(markup, (text) => {
      const shown = tokensOf(inline(text.replaceAll('\r', '')))
        .map(({ content }) => content)
        .join('');
      expect(shown.replace(/[\s`]/g, '')).toBe(text.replace(/[\s`]/g, ''));
    }),
    { seed: 5, numRuns: 500 },
  );
});

it.each([
  'const help = `\n```sh\nnpm test\n```\n`;',
  '\tsay("a: \\"b\\"", \'<c>\', `@d`) && e\\\\',
  '````\n\n  ~~~',
])('delivers the suggestion %j unchanged', (suggestion) => {
  expect(contentsOf(withFinding({ suggestion, excerpt: [] }), 'fence')).toEqual([`${suggestion}\n`]);
});

it.each([
  ['closed', 'Write:\n```ts\nif (a < b) @go();\n```\nThen test.'],
  ['left open', 'Write:\n```ts\nif (a < b) @go();'],
])('keeps a fence that is %s in a fix apart from the suggestion', (_, fix) => {
  const markdown = withFinding({ fix, suggestion: 'go();', excerpt: [] });
  expect(contentsOf(markdown, 'fence')).toEqual(['if (a < b) @go();\n', 'go();\n']);
});

it.each([
  ['https://example.com/a_(b) c', ['https://example.com/a_%28b%29%20c']],
  ['https://user:word@example.com/', []],
  ['file:///notes.txt', []],
  ['not an address', []],
])('links a citation of %s to %j', (url, links) => {
  const markdown = withFinding({ citations: [{ memoryId: 'm1', label: 'Use [] (#12)', url }] });
  const found = tokensOf(markdown).filter(({ type }) => type === 'link_open');
  expect(found.map((link) => link.attrGet('href'))).toEqual(links);
  expect(contentsOf(markdown, 'text').join('')).toContain('Use []');
});

import { readFileSync } from 'node:fs';
import { DEFAULT_REPO_CONFIG, parseRepoConfig } from './repo-config.js';

test.each(['', '# Nothing yet\n', '---\n', 'ignore:\n  # - docs/\nbudget:\n'])(
  '%j is the defaults',
  (text) => {
    expect(parseRepoConfig(text)).toEqual(DEFAULT_REPO_CONFIG);
  },
);

test('a file with a BOM and CRLF is read, and a lone pattern needs no list', () => {
  const text = '\uFEFFignore: docs/\r\ninstructions:\r\n  - text: Be brief.\r\nbudget:\r\n  costUsd: 0.5\r\n';

  expect(parseRepoConfig(text)).toEqual({
    ...DEFAULT_REPO_CONFIG,
    ignore: ['docs/'],
    instructions: [{ paths: ['**'], text: 'Be brief.' }],
    budget: { ...DEFAULT_REPO_CONFIG.budget, costUsd: 0.5 },
  });
});

test("the manual's example is valid", () => {
  const manual = readFileSync(new URL('../../../docs/configuration.md', import.meta.url), 'utf8');
  expect(parseRepoConfig(/```yaml\n([^]*?)```/.exec(manual)[1]).instructions).not.toEqual([]);
});

test.each([
  ['depth: fast\nignroe: [a]\n', 'line 2: unknown key "ignroe"'],
  ['inlineConventions: -1\n', 'line 1: inlineConventions must be 0 or more'],
  ['\n\nminSeverity: high\n', 'line 3: minSeverity must be blocker, major or minor'],
  ['budget:\n  files: 10\n  tokens: lots\n', 'line 3: budget.tokens must be a number'],
  ['instructions:\n  - paths: [a]\n    txet: b\n', 'line 3: unknown key "txet"'],
  ['instructions:\n  - text: a\n  - paths: [b]\n', 'line 3: instructions.text must be the instruction'],
  ['ignore:\n  - docs/\n  - *.snap\n', 'line 3: put a pattern that starts with * or ! in quotes'],
  ['ignore:\n  - !keep.ts\n', 'line 2: put a pattern'],
  ['# caf\uFFFD\nignore:\n  - donn\uFFFDes/\n', 'line 3: not UTF-8'],
  ['# lines end at CR\rignore:\r  - *.snap\r', 'line 3: put a pattern'],
  ['depth: fast\ndepth: thorough\n', 'line 2: Map keys must be unique'],
  ['budget:\n\tfiles: 1\n', 'line 2: Tabs'],
  ['- docs/\n', 'line 1: the file must hold'],
  [`# ${'x'.repeat(70_000)}`, 'is over 64 KiB'],
])('mistake %# names its line', (text, message) => {
  expect(() => parseRepoConfig(text)).toThrow(message);
});

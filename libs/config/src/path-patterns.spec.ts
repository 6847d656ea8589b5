import { pathMatcher } from './path-patterns.js';

test.each([
  [['*.snap'], 'a/b/c.snap', true],
  [['docs'], 'site/docs/a.md', true],
  [['docs/'], 'docs/a.md', true],
  [['docs/'], 'docs', false],
  [['/docs'], 'site/docs/a.md', false],
  [['./docs/*.md'], 'docs/a.md', true],
  [['src/*.ts'], 'lib/src/a.ts', false],
  [['**'], '.github/ci.yml', true],
  [['docs', '!docs/api.md'], 'docs/api.md', false],
  [['docs', '!docs/api.md'], 'docs/guide.md', true],
  [['app/[id]/page.tsx'], 'app/[id]/page.tsx', true],
  [[], 'a.ts', false],
])('%j against %s is %s', (patterns, path, expected) => {
  expect(pathMatcher(patterns)(path)).toBe(expected);
});

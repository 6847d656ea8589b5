import { expect, it } from '@jest/globals';
import { languageOf } from './language.js';

it.each([
  ['src/cart.ts', 'typescript'],
  ['types/cart.d.mts', 'typescript'],
  ['Cart.tsx', 'tsx'],
  ['.eslintrc.cjs', 'javascript'],
  ['LEGACY/CART.PY', 'python'],
  ['shop/Rakefile', 'ruby'],
  ['build.gradle.kts', 'kotlin'],
  ['README.md', undefined],
  ['cart.go/notes', undefined],
  ['bin/go', undefined],
  ['Gemfile.lock', undefined],
  ['', undefined],
])('reads %j as %s', (path, language) => {
  expect(languageOf(path)).toBe(language);
});

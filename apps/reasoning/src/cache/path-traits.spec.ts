import { pathTraits } from './path-traits.js';

test.each([
  ['src/prices.ts', 'lib/pricing.ts', true],
  ['src/product.ts', 'src/device.ts', true],
  ['settings/dev.py', 'settings/prod.py', false],
  ['net/poll_linux.go', 'net/poll_windows.go', false],
  ['src/a.cjs', 'src/a.mjs', false],
  ['src/a.ts', 'test/a.ts', false],
  ['eu/values.yaml', 'us/values.yaml', false],
  ['package.json', 'composer.json', false],
])('an edit in %s may serve for %s: %s', (one, other, isSame) => {
  expect(pathTraits(one).join() === pathTraits(other).join()).toBe(isSame);
});

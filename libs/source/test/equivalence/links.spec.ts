import { clustersOf, keysOf } from './keys.js';

/** Whether the caller is read again, and with the helper in view, once the helper's `UNIT` changes. */
async function follows([path, caller]: string[], [helperPath, helper]: string[]): Promise<boolean[]> {
  const callerAt = async (unit: string) =>
    (await clustersOf({ [path]: ['', caller], [helperPath]: ['', helper.replace('UNIT', unit)] })).filter(
      ({ file }) => file.path === path,
    );
  const [before, after] = [await callerAt('dollars'), await callerAt('cents')];
  const shown = after.flatMap(({ edits }) => edits).flatMap(({ related }) => related);
  return [keysOf(before).join() !== keysOf(after).join(), JSON.stringify(shown).includes('cents')];
}

const MODULE = ['money.js', 'export function price(item) {\n  return item.UNIT;\n}\n'];
const UNIMPORTED = ['charge.js', 'function charge(item) {\n  return price(item) * 100;\n}\n'];

test.each([
  [
    'a method of an argument',
    ['charge.js', 'export function charge(item) {\n  return item.price() * 100;\n}\n'],
    ['goods.js', 'export class Goods {\n  price() {\n    return this.UNIT;\n  }\n}\n'],
  ],
  [
    'a Python property',
    ['till/charge.py', 'def charge(item):\n    return item.price * 100\n'],
    ['shop/goods.py', 'class Goods:\n    @property\n    def price(self):\n        return self.UNIT\n'],
  ],
  [
    'a Go method behind an interface',
    ['till/charge.go', 'package till\n\nfunc Charge(p Priced) int {\n\treturn p.Price() * 100\n}\n'],
    ['shop/goods.go', 'package shop\n\nfunc (g Goods) Price() int {\n\treturn g.UNIT\n}\n'],
  ],
  [
    'a Ruby constant that is autoloaded',
    ['app/jobs/charge.rb', 'def charge(item)\n  item[FIELD] * 100\nend\n'],
    ['config/money.rb', 'FIELD = :UNIT\n'],
  ],
  [
    'a PHP function in another folder',
    ['web/charge.php', '<?php\nfunction charge($item) {\n  return price($item) * 100;\n}\n'],
    ['lib/money.php', '<?php\nfunction price($item) {\n  return $item->UNIT;\n}\n'],
  ],
  [
    'an environment variable that a Compose file sets',
    ['charge.py', "def charge(item):\n    return convert(item, os.environ['PRICE_IN']) * 100\n"],
    ['compose.yml', 'services:\n  shop:\n    environment:\n      PRICE_IN: UNIT\n'],
  ],
  [
    'a variable that another shell script exports',
    ['charge.sh', 'bill --amount "$PRICE_IN"\n'],
    ['env.sh', 'export PRICE_IN=UNIT\n'],
  ],
  ['a function of a browser script', UNIMPORTED, ['money.js', MODULE[1].replace('export ', '')]],
  [
    'what a Vue script imports',
    [
      'Cart.vue',
      '<script setup>\nimport { price } from "./money.js";\nconst total = price(item) * 100;\n</script>\n',
    ],
    MODULE,
  ],
])('a caller depends on %s', async (_, caller, helper) => {
  expect(await follows(caller, helper)).toEqual([true, true]);
});

test('a caller does not depend on a namesake in a module that it does not import', async () => {
  expect(await follows(UNIMPORTED, MODULE)).toEqual([false, false]);
});

import { changedLinesIn, ScriptedModel } from '@precedent/testing';
import { Workbench } from '../workbench.js';

/** What is on the base, with `UNIT` standing for a word that the base later changes, and then the change. */
const CASES: Record<string, [Record<string, string>, Record<string, string>]> = {
  alias: [
    { 'alias/price.ts': 'export const price = (item) => item.UNIT;\n' },
    {
      'alias/use.ts':
        "import { price as cost } from './price.js';\nexport const charge = (item) => cost(item);\n",
    },
  ],
  namespace: [
    {
      'namespace/rate.ts': "export const RATE = 'UNIT';\n",
      'namespace/price.ts': "import { RATE } from './rate.js';\nexport const price = (item) => item[RATE];\n",
    },
    {
      'namespace/use.ts':
        "import * as shop from './price.js';\nexport const charge = (item) => shop.price(item);\n",
    },
  ],
  anonymous: [
    { 'anonymous/price.ts': 'export default (item) => item.UNIT;\n' },
    { 'anonymous/use.ts': "import cost from './price.js';\nexport const charge = (item) => cost(item);\n" },
  ],
  commonjs: [
    { 'commonjs/price.js': 'exports.price = (item) => item.UNIT;\n' },
    {
      'commonjs/use.js':
        "const { price } = require('./price');\nfunction charge(item) {\n  return price(item);\n}\n",
    },
  ],
  json: [
    { 'json/prices.json': '{ "unit": "UNIT" }\n' },
    {
      'json/use.ts':
        "import prices from './prices.json';\nexport const charge = (item) => item[prices.unit];\n",
    },
  ],
  injected: [
    { 'injected/prices.ts': 'export class Prices {\n  of(item) {\n    return item.UNIT;\n  }\n}\n' },
    {
      'injected/use.ts':
        "import { Prices } from './prices.js';\nexport class Till {\n  constructor(private prices: Prices) {}\n\n  charge(item) {\n    return this.prices.of(item);\n  }\n}\n",
    },
  ],
  python: [
    {
      'python/__init__.py': 'from .money import price\n',
      'python/money.py': 'def price(item):\n    return item.UNIT\n',
    },
    { 'python/use.py': 'from python import price\n\n\ndef charge(item):\n    return price(item)\n' },
  ],
  go: [
    {
      'go.mod': 'module shop\n',
      'go/price.go': 'package shop\n\nfunc Price(item Item) int {\n\treturn item.UNIT\n}\n',
    },
    { 'go/use.go': 'package shop\n\nfunc charge(item Item) int {\n\treturn Price(item)\n}\n' },
  ],
  java: [
    {
      'java/Prices.java':
        'package shop;\n\nclass Prices {\n  static int of(Item item) {\n    return item.UNIT;\n  }\n}\n',
    },
    {
      'java/Use.java':
        'package shop;\n\nclass Use {\n  int charge(Item item) {\n    return Prices.of(item);\n  }\n}\n',
    },
  ],
  ruby: [
    { 'ruby/prices.rb': 'module Prices\n  def self.of(item)\n    item.UNIT\n  end\nend\n' },
    { 'ruby/use.rb': "require_relative 'prices'\n\ndef charge(item)\n  Prices.of(item)\nend\n" },
  ],
  rust: [
    {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/lib.rs': 'mod money;\nmod till;\n',
      'src/money.rs': 'pub fn price(item: Item) -> u32 {\n    item.UNIT\n}\n',
    },
    { 'src/till.rs': 'use crate::money::price;\n\nfn charge(item: Item) -> u32 {\n    price(item)\n}\n' },
  ],
};
const baseIn = (unit: string) =>
  Object.fromEntries(
    Object.entries(CASES).flatMap(([name, [files]]) =>
      Object.entries(files).map(([path, text]) => [path, text.replace('UNIT', `${name}_${unit}`)]),
    ),
  );
const CHANGE = Object.assign({}, ...Object.values(CASES).map(([, files]) => files));

const bench = new Workbench(baseIn('dollars'));
const review = () => bench.review('--depth', 'fast');
const sent = () =>
  bench.model.calls
    .splice(0)
    .map(({ prompt }) => prompt)
    .join('\n');

beforeEach(() => bench.repo.git('checkout', '--', '.'));

test('a helper that the base changes sends its callers back to the model, and is shown with them', async () => {
  bench.repo.write(CHANGE);
  await review();
  sent();
  bench.repo.write(baseIn('cents')).git('commit', '--all', '--message', 'Use cents');
  await review();

  const prompt = sent();
  const reread = new Set(changedLinesIn(prompt).map(({ path }) => path));
  expect(Object.keys(CHANGE).filter((path) => !reread.has(path))).toEqual([]);
  expect(Object.keys(CASES).filter((name) => !prompt.includes(`${name}_cents`))).toEqual([]);
});

test('with no grammar, a caller depends on a function in another file of the change', async () => {
  const price = (unit) => ({ 'price.c': `int price(struct item *it) {\n  return it->${unit};\n}\n` });
  bench.repo.write({
    ...price('dollars'),
    'till.c': 'int charge(struct item *it) {\n  return price(it) * 100;\n}\n',
  });
  await review();
  bench.repo.write(price('cents'));
  expect((await review()).files.map(({ status }) => status)).toEqual(['reviewed', 'reviewed']);
});

test('an ignored file is not shown, though an edit uses it', async () => {
  bench.repo.commit({ '.precedent.yml': 'ignore: [alias/price.ts]\n' });
  bench.repo.write(CASES.alias[1]);
  await review();
  expect(sent()).not.toContain('alias_dollars');
});

test("another server's model of the same name is a miss, and other credentials are not", async () => {
  bench.repo.write(CASES.alias[1]);
  await review();
  bench.env.ANTHROPIC_API_KEY = 'another-key';
  expect((await review()).usage.modelCalls).toBe(0);

  const other = await ScriptedModel.start(bench.model.script);
  Object.assign(bench.env, other.env());
  expect((await review()).usage.modelCalls).toBeGreaterThan(0);
  await other.close();
});

import type { Impact, ImpactNode } from '@precedent/contracts';
import { commonFolder } from './folders.js';
import { foldColumn, foldFolder, type Folds, openFolder } from './folding.js';
import { graphOf, search } from './graph.js';
import { CARD, cardAt, layOut } from './layout.js';
import { pathFromChange, routesOf } from './routes.js';
import { summaryOf } from './summary.js';
import { fit, fromShared, reveal, toShared } from './viewport.js';

const AUTO: Folds = { fold: 'auto', folded: [], opened: [] };
const NONE: Folds = { ...AUTO, fold: 'none' };

function node(path: string, distance: number, risk: ImpactNode['risk'] = 'amber', flags = 0): ImpactNode {
  const relation = distance === 0 ? 'changed' : distance < 0 ? 'dependency' : 'dependent';
  return { path, distance: Math.abs(distance), risk, relation, reasons: [], flags };
}

function impact(nodes: ImpactNode[], ...edges: string[]): Impact {
  return { nodes, edges: edges.map((edge) => ({ from: edge.split('>')[0]!, to: edge.split('>')[1]! })) };
}

const many = (folder: string, count: number, risk: ImpactNode['risk'] = 'amber') =>
  Array.from({ length: count }, (_, n) => node(`${folder}/f${n}.ts`, 1, risk));

describe('the path from the change', () => {
  const graph = graphOf(
    impact(
      [
        node('cart', 0),
        node('money', -1, 'green'),
        node('index', 1),
        node('pay', 1, 'red'),
        node('log', 1, 'green'),
        node('far', 2, 'green'),
        node('cut', 3),
      ],
      ...['index>cart', 'pay>index', 'pay>cart', 'index>pay', 'log>cart', 'far>log', 'cart>money'],
    ),
    [{ path: 'money', imports: [{ path: 'round', risk: 'green', reasons: [] }], importers: [] }],
  );

  test.each([
    ['is the file itself when it changed', 'cart', ['cart']],
    [
      'follows the import that carries the change, not the shortest, and survives a cycle',
      'pay',
      ['cart', 'index', 'pay'],
    ],
    ['is the shortest for a file that is not at risk', 'far', ['cart', 'log', 'far']],
    ['leads to what the change imports', 'money', ['cart', 'money']],
    ['leads on to a file that was added', 'round', ['cart', 'money', 'round']],
    ['is empty when a link was left out', 'cut', []],
  ])('%s', (_, path, expected) => {
    expect(pathFromChange(routesOf(graph), path)).toEqual(expected);
  });
});

test('expanding adds neighbours on either side, calls none of them safe, and changes no traced file', () => {
  const [red, green] = [
    { risk: 'red', reasons: ['Reverted.'] },
    { risk: 'green', reasons: [] },
  ] as const;
  const { files, imports } = graphOf(impact([node('a', 0), node('b', 1)], 'b>a'), [
    {
      path: 'b',
      imports: [
        { path: 'a', risk: green.risk, reasons: [] },
        { path: 'c', risk: green.risk, reasons: [] },
      ],
      importers: [{ path: 'd', risk: red.risk, reasons: [...red.reasons] }],
    },
    { path: 'gone', imports: [{ path: 'e', risk: green.risk, reasons: [] }], importers: [] },
  ]);
  expect([...files.values()].map(({ path, risk, column }) => `${path} ${risk} ${column}`)).toEqual([
    'a amber 0',
    'b amber 1',
    'c unrated 0',
    'd red 2',
  ]);
  expect([...imports.get('b')!]).toEqual(['a', 'c']);
});

test.each([
  ['  ', undefined],
  ['CART', ['src/cart.ts', 'test/cart.spec.ts']],
  ['cart src', ['src/cart.ts']],
  ['.*', []],
])('searching for %j finds %j', (text, expected) => {
  const found = search(graphOf(impact([node('src/cart.ts', 0), node('test/cart.spec.ts', 1)])), text);
  expect(found && [...found]).toEqual(expected);
});

test.each([
  [['a/b/c.ts', 'a/b/d/e.ts'], 'a/b'],
  [['a/b/c.ts', 'a/bb/c.ts'], 'a'],
  [['a/b.ts', 'c.ts'], ''],
])('the folder that holds %j is %j', (paths, folder) => {
  expect(commonFolder(paths)).toBe(folder);
});

describe('folding a column', () => {
  const tree = [
    ...many('src/api', 6),
    ...many('src/ui/forms', 3),
    ...many('src/ui/lists', 2),
    ...many('test', 4, 'green'),
  ];
  const shown = (nodes: ImpactNode[], rows: number, folds: Folds, pinned: string[] = []) =>
    foldColumn([...graphOf(impact(nodes)).files.values()], rows, folds, new Set(pinned))
      .map(({ folder, files }) => (files.length === 1 ? files[0]!.path : `${folder}/ ${files.length}`))
      .sort();

  test.each<[string, ImpactNode[], number, Folds, string[], string[]]>([
    ['leaves a short one alone', many('a', 2), 2, AUTO, [], ['a/f0.ts', 'a/f1.ts']],
    [
      'splits the weightiest folders while there is room',
      tree,
      3,
      AUTO,
      [],
      ['src/api/ 6', 'src/ui/ 5', 'test/ 4'],
    ],
    [
      'keeps a red file in sight',
      [...many('a', 5), node('a/bad.ts', 1, 'red')],
      2,
      AUTO,
      [],
      ['a/ 5', 'a/bad.ts'],
    ],
    [
      'keeps a flagged file in sight',
      [...many('a', 5), node('a/odd.ts', 1, 'green', 2)],
      2,
      AUTO,
      [],
      ['a/ 5', 'a/odd.ts'],
    ],
    [
      'takes a pinned file out and moves nothing else',
      tree,
      3,
      AUTO,
      ['test/f1.ts'],
      ['src/api/ 6', 'src/ui/ 5', 'test/ 3', 'test/f1.ts'],
    ],
    [
      'opens a folder by one level',
      tree,
      3,
      openFolder(AUTO, 'src/ui'),
      [],
      ['src/api/ 6', 'src/ui/forms/ 3', 'src/ui/lists/ 2', 'test/ 4'],
    ],
    [
      'folds by hand what would fit',
      tree,
      99,
      foldFolder(foldFolder(foldFolder(NONE, 'src/ui'), 'test'), 'src'),
      [],
      ['src/ 11', 'test/ 4'],
    ],
    [
      'unfolds what was folded by hand',
      many('a', 2),
      9,
      openFolder(foldFolder(AUTO, 'a'), 'a'),
      [],
      ['a/f0.ts', 'a/f1.ts'],
    ],
  ])('%s', (_, nodes, rows, folds, pinned, expected) => {
    expect(shown(nodes, rows, folds, pinned)).toEqual(expected);
  });
});

describe('the layout', () => {
  const nodes = [node('core.ts', 0), node('lib.ts', -1, 'green')];
  for (let n = 0; n < 2000; n++)
    nodes.push(
      node(
        `src/p${n % 23}/m${n % 7}/f${n}.ts`,
        1 + (n % 5),
        n % 97 === 0 ? 'red' : n % 3 ? 'amber' : 'green',
      ),
    );
  const edges = nodes
    .slice(2)
    .map(({ path, distance }, n) => `${path}>${distance === 1 ? 'core.ts' : nodes[n + 1]!.path}`);
  const graph = graphOf(impact(nodes, 'core.ts>lib.ts', ...edges));

  test.each([AUTO, NONE])(
    'holds each file once, in cards that do not overlap, when the fold is $fold',
    (folds) => {
      const layout = layOut(graph, folds, new Set());
      expect(layout.cards.flatMap(({ files }) => files)).toHaveLength(2002);
      expect(layout.cardOf.size).toBe(2002);
      expect(
        layout.cards.filter((card) => cardAt(layout, card.x + CARD.width, card.y + CARD.height) !== card),
      ).toEqual([]);
      expect(
        layout.links.filter(({ inner, outer }) => Math.abs(inner.column) >= Math.abs(outer.column)),
      ).toEqual([]);
    },
  );

  test('folds 2,000 files into five titled columns that fit a laptop legibly', () => {
    const { columns, cards, links, bounds } = layOut(graph, AUTO, new Set());
    expect(columns.map(({ title }) => title)).toEqual([
      'It imports · 1',
      'Changed · 1',
      'Depend on it · 400',
      '2 imports away · 400',
      '3+ imports away · 1200',
    ]);
    expect(links.length).toBeLessThan(cards.length);
    expect(fit(bounds, { width: 900, height: 600 }).zoom).toBeGreaterThan(0.9);
  });
});

describe('the viewport', () => {
  const [size, card] = [
    { width: 800, height: 600 },
    { x: 100, y: 100, ...CARD },
  ];

  test.each([
    ['stays when the card can be read', { x: 0, y: 0, zoom: 1 }, true],
    ['moves to a card out of sight', { x: -2000, y: 0, zoom: 1 }, false],
    ['zooms to a card that is too small', { x: 0, y: 100, zoom: 0.1 }, false],
  ])('%s', (_, now, stays) => {
    const next = reveal(card, card, size, now);
    expect(next === now).toBe(stays);
    expect(reveal(card, card, size, next)).toBe(next);
  });

  test('keeps its middle in a window of another size', () => {
    const shared = toShared({ x: 200, y: 100, zoom: 2 }, size);
    expect(fromShared(shared, { width: 400, height: 200 })).toEqual({ x: 0, y: -100, zoom: 2 });
  });
});

test.each([
  [[], undefined, '1 file changed. No other file was found to use what changed.'],
  [[node('b', 1), node('c', 1, 'green')], undefined, '1 file changed. 1 other may be affected.'],
  [
    [node('b', 1, 'red')],
    { nodes: 9, atRisk: 4, edges: 0 },
    '1 file changed. 5 others may be affected. Left out: 9 files, 4 of them at risk.',
  ],
  [
    [node('b', 1)],
    { nodes: 0, atRisk: 0, edges: 7 },
    '1 file changed. 1 other may be affected. Left out: 7 imports.',
  ],
])('the summary counts what was left out too: %#', (others, omitted, text) => {
  expect(summaryOf({ ...impact([node('a', 0), ...others]), omitted })).toBe(text);
});

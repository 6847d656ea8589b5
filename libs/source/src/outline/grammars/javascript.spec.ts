import { expect, it } from '@jest/globals';
import { outlined } from '../../../test/outlined.js';

it('takes decorators and comments into a range, but not the field above', async () => {
  const text = `
/** A cart. */
@Injectable()
export abstract class Cart {
  @Input() owner: string;
  @Get({
    path: 'total',
  })

  @Cached() // for a minute
  total() {
    return 1;
  }
  // About nothing in particular.

  #clear = async () => {};
  static {}
}`;
  expect(await outlined('cart.ts', text)).toEqual([
    'class Cart 1-17',
    'function Cart.total 5-12',
    'function Cart.#clear 15-15',
    'function Cart.static 16-16',
  ]);
});

it('counts types and namespaces as classes', async () => {
  const text = `
namespace Shop {
  export interface Item {}
  export enum Size {}
}
type Price = number;`;
  expect(await outlined('shop.ts', text)).toEqual([
    'class Shop 1-4',
    'class Shop.Item 2-2',
    'class Shop.Size 3-3',
    'class Price 5-5',
  ]);
});

it.each([
  ['export const total = async () => 1;', ['total']],
  ['const total = (function* () {}) satisfies Total;', ['total']],
  ['export default function () {}', ['default']],
  ['export default function total() {}', ['total']],
  ['const Row = React.memo(forwardRef(() => <tr />));', ['Row']],
  ['Cart.prototype.total = function () {};', ['Cart.total']],
  ["const api = { cart: { get() {}, 'put': () => {} } };", ['api.cart.get', 'api.cart.put']],
  ['const Cart = class { total = () => 1 };', ['Cart', 'Cart.total']],
  ['function total() { const add = () => 1; }', ['total', 'total.add']],
  ["app.get('/cart', auth, async () => {});", ['app.get("/cart")']],
  ['const ids = rows.map((row) => row.id);', []],
  ['const { total } = load(() => 1);', []],
  ["function read() { const n = useMemo(() => 1); file.on('data', () => {}); }", ['read']],
])('finds in `%s` the symbols %j', async (text, symbols) => {
  const found = await outlined('cart.tsx', text);
  expect(found.map((line) => line.split(' ')[1])).toEqual(symbols);
});

it.each(['cart.spec.js', 'cart.spec.ts'])('names the tests of %s by their titles', async (path) => {
  const text = `
describe(Cart.name, () => {
  beforeEach(() => {});
  it('adds up', async () => {
    items.forEach(() => {});
  });
  it.each([[1]])("holds %d", function () {});
});`;
  expect(await outlined(path, text)).toEqual([
    'function describe(Cart.name) 1-7',
    'function describe(Cart.name).beforeEach 2-2',
    'function describe(Cart.name).it("adds up") 3-5',
    'function describe(Cart.name).it.each("holds %d") 6-6',
  ]);
});

it('reads JSX and class fields in a .js file', async () => {
  expect(await outlined('row.js', 'class Row {\n  draw = () => <tr />;\n}')).toEqual([
    'class Row 1-3',
    'function Row.draw 2-2',
  ]);
});

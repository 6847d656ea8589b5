import { expect, it } from '@jest/globals';
import { outlined } from '../../../test/outlined.js';

it('outlines Python', async () => {
  const text = `
@dataclass
class Cart:
    @property
    @cached(
        ttl=60)
    async def total(self):
        def add(): pass
        return 1

double = lambda n: n * 2`;
  expect(await outlined('cart.py', text)).toEqual([
    'class Cart 1-8',
    'function Cart.total 3-8',
    'function Cart.total.add 7-7',
    'function double 10-10',
  ]);
});

it('outlines Go', async () => {
  const text = `
package shop

type (
	Cart[T any] struct{}
	Pricer interface{}
)

// Total adds up.
func (c *Cart[T]) Total() int {
	add := func() {}
	return 1
}
var now = func() {}
func TestCart(t *testing.T) {
	t.Run("empty", func(t *testing.T) {})
}`;
  expect(await outlined('cart.go', text)).toEqual([
    'class Cart 4-4',
    'class Pricer 5-5',
    'function Cart.Total 8-12',
    'function Cart.Total.add 10-10',
    'function now 13-13',
    'function TestCart 14-16',
    'function TestCart.t.Run("empty") 15-15',
  ]);
});

it('outlines Java', async () => {
  const text = `
@Entity
public class Cart {
  Cart() {}
  /** Adds up. */
  @Override
  public int total() {
    return 1;
  }
  record Item(int price) {
    Item {}
  }
}`;
  expect(await outlined('Cart.java', text)).toEqual([
    'class Cart 1-12',
    'function Cart.Cart 3-3',
    'function Cart.total 4-8',
    'class Cart.Item 9-11',
    'function Cart.Item.Item 10-10',
  ]);
});

it('outlines Ruby', async () => {
  const text = `
module Shop
  class Cart < Base
    def self.build; end
    private def empty? = true
    def total
      items.each { |item| item }
    end
  end
end
RSpec.describe Cart do
  it 'adds up' do
  end
end`;
  expect(await outlined('cart.rb', text)).toEqual([
    'class Shop 1-9',
    'class Shop.Cart 2-8',
    'function Shop.Cart.build 3-3',
    'function Shop.Cart.empty? 4-4',
    'function Shop.Cart.total 5-7',
    'function describe(Cart) 10-13',
    'function describe(Cart).it("adds up") 11-12',
  ]);
});

it('outlines Rust', async () => {
  const text = `
mod prices;
/// A cart.
#[derive(Debug)]
struct Cart<T>(T);
impl<T> Display for &shop::Cart<T> {
    #[inline]
    fn fmt(&self) {}
}
#[cfg(test)]
mod tests {
    fn adds_up() {}
}`;
  expect(await outlined('cart.rs', text)).toEqual([
    'class Cart 2-4',
    'class Cart 5-8',
    'function Cart.fmt 6-7',
    'class tests 9-12',
    'function tests.adds_up 11-11',
  ]);
});

it('outlines C#', async () => {
  const text = `
namespace Shop;
[Serializable]
public class Cart {
  public int Count { get; set; }
  public bool Empty => Count == 0;
  [HttpGet]
  public int Total() {
    int Add() => 1;
  }
  public static Cart operator +(Cart a, Cart b) => a;
}`;
  expect(await outlined('Cart.cs', text)).toEqual([
    'class Cart 2-11',
    'function Cart.Empty 5-5',
    'function Cart.Total 6-9',
    'function Cart.Total.Add 8-8',
    'function Cart.operator + 10-10',
  ]);
});

it('outlines PHP, with HTML around it', async () => {
  const text = `
<h1>Cart</h1>
<?php
final class Cart {
  #[Route('/total')]
  public function total(): int {
    return 1;
  }
}
$double = fn($n) => $n * 2;
it('adds up', function () {});
?>`;
  expect(await outlined('cart.php', text)).toEqual([
    'class Cart 3-8',
    'function Cart.total 4-7',
    'function $double 9-9',
    'function it("adds up") 10-10',
  ]);
});

it('outlines Kotlin', async () => {
  const text = `
@Serializable
data class Cart(val items: List<Item>) {
  init { check(true) }
  companion object {
    fun empty() = Cart(listOf())
  }
  @Test
  fun \`adds up\`() {
  }
}

@Suppress("unused")
fun <T> List<T>.second(): T = this[1]

val double = { n: Int -> n * 2 }`;
  expect(await outlined('Cart.kt', text)).toEqual([
    'class Cart 1-10',
    'function Cart.init 3-3',
    'class Cart.Companion 4-6',
    'function Cart.Companion.empty 5-5',
    'function Cart.adds up 7-9',
    'function List.second 12-13',
    'function double 15-15',
  ]);
});

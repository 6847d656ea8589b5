import { DotProducts } from './dot-products.js';
import { bytesOf } from './tables.js';

test.each([1, 3, 4, 6, 384, 1027])('gives the products of plain arithmetic for %d dimensions', (length) => {
  const vectorAt = (n: number) => Float32Array.from({ length }, (_, k) => Math.sin(k * n + k * k + n));
  const rows = Array.from({ length: 100 }, (_, n) => vectorAt(n));
  const products = new DotProducts(rows.length, length * 4);
  for (const [at, row] of rows.entries()) products.setRow(at, bytesOf(row));

  for (const query of [vectorAt(0.5), vectorAt(7)]) {
    products.setQuery(bytesOf(query));
    expect(rows.map((_, at) => products.of(at))).toEqual(
      rows.map((row) =>
        expect.closeTo(
          row.reduce((sum, value, at) => sum + value * query[at], 0),
          3,
        ),
      ),
    );
  }
});

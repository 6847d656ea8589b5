import { describe, expect, it, jest } from '@jest/globals';
import * as fc from 'fast-check';
import { outlined } from '../../test/outlined.js';
import { type Definition, enclosing } from './definition.js';
import { outline } from './outline.js';

describe('outline', () => {
  it('gives nothing for text in no known language, or for an empty file', async () => {
    expect(await outline('notes.md', ['function total() {}'])).toEqual([]);
    expect(await outline('cart.py', [])).toEqual([]);
  });

  it('keeps the definitions around a syntax error', async () => {
    const found = await outlined('cart.ts', 'function one() {}\nconst = ) ;\nfunction two() {}');
    expect(found).toEqual(['function one 1-1', 'function two 3-3']);
  });

  it('gives nothing for code nested too deeply to name', async () => {
    expect(await outline('cart.rs', [`impl ${'& '.repeat(50_000)}Cart {}`])).toEqual([]);
  });

  it('counts lines as git does, whatever else they hold', async () => {
    const text = 'a = "\u2028 \r \f 😀 é"\n# 購物車\ndef total():\n    pass';
    expect(await outlined('cart.py', text)).toEqual(['function total 2-4']);
  });

  it('keeps a symbol to one short line', async () => {
    const [test] = await outline('cart.js', ['it(`adds', `${'up '.repeat(200)}\`, () => {});`]);
    expect(test.symbol).toMatch(/^it\("adds up .{100,110}…$/);
  });

  it('parses when another copy of this library has already registered the grammars', async () => {
    await outline('cart.py', []);
    jest.resetModules();
    const second = await import('./outline.js');
    expect(second.outline).not.toBe(outline);
    expect(await second.outline('cart.go', ['func total() {}'])).toHaveLength(1);
  });

  it('gives only ranges within the file, for any jumble of code', async () => {
    const words =
      'class def fn fun func function impl end it a B ( ) { } => = : ; @a #[a] // /* */ " ` <?php \0 😀';
    const line = fc.array(fc.constantFrom(...words.split(' '), '  ')).map((parts) => parts.join(' '));
    const extension = fc.constantFrom(...'ts tsx js py go java rb rs cs php kt'.split(' '));
    await fc.assert(
      fc.asyncProperty(extension, fc.array(line), async (ext, lines) => {
        for (const { symbol, startLine, endLine } of await outline(`a.${ext}`, lines)) {
          expect(symbol).not.toBe('');
          expect(startLine).toBeGreaterThanOrEqual(1);
          expect(endLine).toBeGreaterThanOrEqual(startLine);
          expect(endLine).toBeLessThanOrEqual(lines.length);
        }
      }),
      { seed: 11, numRuns: 600 },
    );
  });
});

describe('enclosing', () => {
  const definitions: Definition[] = [
    { kind: 'class', symbol: 'Cart', startLine: 2, endLine: 20 },
    { kind: 'function', symbol: 'Cart.total', startLine: 4, endLine: 12 },
    { kind: 'function', symbol: 'Cart.total.add', startLine: 5, endLine: 6 },
    { kind: 'class', symbol: 'Cart.total.Sum', startLine: 8, endLine: 9 },
    { kind: 'class', symbol: 'Cart.Item', startLine: 14, endLine: 16 },
  ];

  it.each([
    [1, undefined],
    [2, 'Cart'],
    [4, 'Cart.total'],
    [6, 'Cart.total.add'],
    [8, 'Cart.total'],
    [15, 'Cart.Item'],
    [20, 'Cart'],
    [21, undefined],
  ])('puts line %d in %s', (line, symbol) => {
    expect(enclosing(definitions, line)?.symbol).toBe(symbol);
  });

  it('holds the whole of a range', () => {
    expect(enclosing(definitions, 5, 7)?.symbol).toBe('Cart.total');
  });
});

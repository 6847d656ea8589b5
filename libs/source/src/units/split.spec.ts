import { describe, expect, it } from '@jest/globals';
import type { ChangedFile } from '@precedent/contracts';
import * as fc from 'fast-check';
import { changedFile, numbered } from '../../test/changed-file.js';
import { type Definition, diffText, outline, splitIntoUnits, type Unit } from '../index.js';

const split = async (file: ChangedFile) => splitIntoUnits(file, await outline(file.path, file.lines ?? []));
const named = (units: Unit[]) =>
  units.map(({ kind, symbol = '-', startLine, endLine }) => `${kind} ${symbol} ${startLine}-${endLine}`);
const filler = (count: number, prefix: string) =>
  Array.from({ length: count }, (_, n) => `${prefix}x${n} = 0;`);

it('shows a changed method whole, with the numbers of both sides', async () => {
  const method = ['   total() {', ...filler(8, '     '), '-    return 1;', '+    return 2;', '   }'];
  const marked = ["+import 'tax';", ' class Cart {', ...method, ' }'];
  const units = await split(changedFile('cart.ts', marked));

  expect(named(units)).toEqual(['hunk - 1-2', 'function Cart.total 3-13']);
  expect(units[1].lines[0]).toEqual({ kind: 'context', text: '  total() {', oldLine: 2, newLine: 3 });
  expect(diffText(units[1].lines)).toBe(method.join('\n'));
});

describe.each([0, 3])('with %d lines of context', (context) => {
  it.each([
    [
      'a changed signature with its function',
      'a.py',
      ['-def a():', '+def a(n):', '     pass'],
      ['function a 1-2'],
    ],
    [
      'two functions of one hunk apart',
      'a.py',
      [' def a():', '+    one()', ' def b():', '+    two()'],
      ['function a 1-2', 'function b 3-4'],
    ],
    [
      'a changed field with its class, which takes in a changed method',
      'a.ts',
      [' class A {', '+  n = 1;', '   m() {', '+    go();', '   }', ' }'],
      ['class A 1-6'],
    ],
    [
      'a new method and its blank line apart from its class',
      'a.ts',
      [' class A {', '   m() {}', '+', '+  n() {}', ' }'],
      ['function A.n 3-4'],
    ],
    [
      'a removed last statement with the function that it ended',
      'a.py',
      [
        ' class A:',
        '     def a():',
        '         one()',
        ' ',
        '-        two()',
        '     def b():',
        '         pass',
      ],
      ['function A.a 2-4'],
    ],
    [
      'a removed decorator with the function that it guarded',
      'a.py',
      [' import a', ' ', '-@login_required', ' def pay():', '     pass'],
      ['function pay 3-4'],
    ],
    [
      'a deleted method with its class',
      'a.ts',
      [' class A {', '   m() {}', '-  n() {}', '   o() {}', ' }'],
      ['class A 1-4'],
    ],
    [
      'functions that share a line together',
      'a.js',
      [' function a() {', '+  one();', ' } function b() {', '+  two();', ' }'],
      ['hunk - 1-5'],
    ],
  ])('keeps %s', async (_, path, marked, expected) => {
    expect(named(await split(changedFile(path, marked, context)))).toEqual(expected);
  });
});

it('does not blame a deleted function on its neighbours', async () => {
  const marked = [' def a():', '     pass', '-def b():', '-    pass', ' def c():', '     pass'];
  const units = await split(changedFile('a.py', marked));
  expect(named(units)).toEqual(['hunk - 1-4']);
  expect(diffText(units[0].lines)).toBe(marked.join('\n'));
});

it('numbers a deleted file on the old side', async () => {
  const file = changedFile('a.py', ['-def a():', '-    pass']);
  expect(await split({ ...file, change: 'deleted', lines: undefined })).toEqual([
    { path: 'a.py', kind: 'hunk', side: 'old', startLine: 1, endLine: 2, lines: file.hunks[0].lines },
  ]);
});

it('gives the hunks of a bare patch as they are', () => {
  const file = changedFile('a.js', ['+one();', ...filler(20, ' '), '-two();']);
  const units = splitIntoUnits({ ...file, lines: undefined }, [
    { kind: 'function', symbol: 'a', startLine: 1, endLine: 21 },
  ]);
  expect(named(units)).toEqual(['hunk - 1-4', 'hunk - 19-21']);
  expect(units.map(({ lines }) => lines)).toEqual(file.hunks.map(({ lines }) => lines));
});

it('gives no unit for a file that was only renamed', async () => {
  expect(await split(changedFile('a.py', [' def a():', '     pass']))).toEqual([]);
});

it.each([
  ['class Big {', 'hunk Big 999-1005'],
  ['function big() {', 'hunk big 999-1005'],
])('shows only the hunk of a 2,000-line `%s`', async (header, expected) => {
  const marked = [` ${header}`, ...filler(1000, '   '), '+  added = 1;', ...filler(1000, '   '), ' }'];
  expect(named(await split(changedFile('big.ts', marked)))).toEqual([expected]);
});

it('still shows a short method of a huge class whole', async () => {
  const marked = [' class Big {', '+  n = 1;', ...filler(300, '   '), '   m() {', '+    go();', '   }', ' }'];
  expect(named(await split(changedFile('big.ts', marked)))).toEqual([
    'hunk Big 1-5',
    'function Big.m 303-305',
  ]);
});

it('cuts a very long hunk into even parts', async () => {
  const units = await split(changedFile('notes.txt', filler(900, '+')));
  expect(named(units)).toEqual(['hunk - 1-300', 'hunk - 301-600', 'hunk - 601-900']);
});

it('puts every changed line in exactly one unit, and each unit is an unbroken piece of the diff', () => {
  const line = fc
    .tuple(fc.constantFrom(' ', ' ', ' ', '+', '-'), fc.constantFrom('', 'a', '  b', '    c', '@d'))
    .map((parts) => parts.join(''));
  const range = fc.record({ kind: fc.constantFrom('function', 'class'), at: fc.nat(), length: fc.nat(20) });

  return fc.assert(
    fc.property(
      fc.array(line, { maxLength: 80, size: 'max' }),
      fc.array(range),
      fc.nat(3),
      fc.boolean(),
      (marked, ranges, context, bare) => {
        const file = changedFile('a.txt', marked, context);
        const count = file.lines.length;
        const definitions: Definition[] = (count === 0 ? [] : ranges).map(({ kind, at, length }, n) => {
          const startLine = (at % count) + 1;
          return { kind, symbol: `d${n}`, startLine, endLine: Math.min(count, startLine + length) };
        });
        const units = splitIntoUnits(bare ? { ...file, lines: undefined } : file, definitions);

        const whole = numbered(marked);
        const changed = (lines: Unit['lines']) => lines.filter(({ kind }) => kind !== 'context');
        expect(changed(units.flatMap(({ lines }) => lines))).toEqual(changed(whole));
        for (const unit of units) {
          expect(changed(unit.lines)).not.toEqual([]);
          expect(JSON.stringify(whole)).toContain(JSON.stringify(unit.lines).slice(1, -1));
          if (unit.side === 'old') continue;
          const atHead = unit.lines.filter(({ kind }) => kind !== 'removed').map(({ text }) => text);
          expect(atHead).toEqual(file.lines.slice(unit.startLine - 1, unit.endLine));
          if (unit.kind === 'hunk') continue;
          const definition = definitions.find(({ symbol }) => symbol === unit.symbol);
          expect(unit.startLine).toBeLessThanOrEqual(definition.startLine);
          expect(unit.endLine).toBeGreaterThanOrEqual(definition.endLine);
        }
      },
    ),
    { seed: 7, numRuns: 500 },
  );
});

import * as fc from 'fast-check';
import { termsOf } from './terms.js';

test.each([
  ['fetchJson(url)', ['fetchjson', 'fetch', 'json', 'url']],
  ['FETCH_JSON', ['fetchjson', 'fetch', 'json']],
  ['HTTPServer', ['httpserver', 'http', 'server']],
  ['userIDs', ['userid', 'user', 'ids']],
  ['utf8Decode', ['utf8decode', 'utf8', 'decode']],
  ['__init__', ['init']],
  ['src/billing/tax-rate.ts', ['src', 'billing', 'tax', 'rate', 'ts']],
  ['the retries of a class', ['retry', 'class']],
  ['caches, batches and status', ['cache', 'batch', 'status']],
  ['Größe cafe\u0301', ['größe', 'café']],
  ['金额用amount。', ['金额', '额用', 'amount']],
  ['a'.repeat(65), []],
  ['"*^:()', []],
])('the terms of %j are %j', (text, terms) => {
  expect(termsOf(text)).toEqual(terms);
});

test('a term holds only letters, marks and digits', () => {
  return fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
      for (const term of termsOf(text)) expect(term).toMatch(/^[\p{L}\p{M}\p{N}]+$/u);
    }),
    { seed: 1, numRuns: 300 },
  );
});

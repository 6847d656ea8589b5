import type { Document } from '../indexing/documents.js';
import { rank, type Evidence } from './ranking.js';

const query = { path: 'src/billing/total.ts', prose: '', code: 'const total = price * taxRate;' };
const hits = (...ids: string[]) => ids.map((id) => ({ id, score: 0.9 }));
const filler = 'one two three four five six seven eight nine ten';

test('a memory that both searches find leads those that one does, up to the limit', () => {
  const documents = new Map(['a', 'b', 'both'].map((id) => [id, query]));
  const evidence = {
    query,
    documents,
    calibrated: true,
    dense: hits('a', 'both'),
    keywords: hits('b', 'both'),
  };
  expect(rank(evidence, 2).map(({ id }) => id)).toEqual(['both', 'a']);
});

test('a hit whose memory is gone is dropped', () => {
  expect(rank({ query, documents: new Map(), calibrated: true, dense: hits('a'), keywords: [] }, 5)).toEqual(
    [],
  );
});

test.each<[string, boolean, Partial<Document>, number, Partial<Evidence>?]>([
  ['prose a little like the code', true, {}, 0.2],
  ['prose unlike it', false, {}, 0.05],
  ['code only a little like it', false, { code: 'open()' }, 0.2],
  ['code much like it', true, { code: 'open()' }, 0.6],
  ['a cosine on an unknown scale', false, {}, 0.8, { calibrated: false }],
  ['a shared identifier', true, { prose: `tax_rate ${filler}` }, 0],
  ['code with one word in common', false, { code: 'total' }, 0],
  ['code with the one word asked for', true, { code: 'total' }, 0, { query: { ...query, code: 'total' } }],
  ['the same file', true, { path: 'src/billing/total.ts' }, 0],
  ['a folder around the file', true, { path: 'src/billing' }, 0],
  ['a path that only starts alike', false, { path: 'src/bill' }, 0],
])('%s is kept: %s', (_, kept, fields, score, overrides = {}) => {
  const documents = new Map([['a', { path: '', prose: filler, code: '', ...fields }]]);
  const evidence = {
    query,
    documents,
    calibrated: true,
    dense: [{ id: 'a', score }],
    keywords: [],
    ...overrides,
  };
  expect(rank(evidence, 5)).toEqual(kept ? [{ id: 'a', score: 1 }] : []);
});

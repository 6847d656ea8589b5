import type { DenseMeasures, KeywordMeasures } from './measures.js';
import { rank, type RankOptions } from './ranking.js';

type Given = Partial<DenseMeasures & KeywordMeasures>;

const DOCUMENTS = {
  thread: { stated: false, lesson: false, lines: ['code'] },
  rule: { stated: true, lesson: true, lines: [] },
  section: { stated: true, lesson: false, lines: [] },
  'rule with code': { stated: true, lesson: true, lines: ['code'] },
};
type Kind = keyof typeof DOCUMENTS;

function measures(id: string, kind: Kind, given: Given) {
  const { focus, gist, place = 0, blandness = 0, ...keyword } = given;
  const dense =
    (focus ?? gist) === undefined ? undefined : { focus: focus ?? 0, gist: gist ?? 0, place, blandness };
  return { memory: { id }, document: DOCUMENTS[kind], dense, keyword };
}

const ranked = (all, options: Partial<RankOptions> = {}) =>
  rank(all, { mode: 'fused', question: false, calibrated: true, ...options }).map(({ memory }) => memory.id);

test.each<[string, boolean, Kind, Given, Partial<RankOptions>?]>([
  ['like code in a like file', true, 'thread', { focus: 0.4, place: 0.5, sameType: 1 }],
  ['a like file and no more', false, 'thread', { focus: 0.05, place: 0.9, sameType: 1 }],
  ['a faint likeness in another language', false, 'thread', { focus: 0.3, place: 0.3 }],
  ['like code that is not yet embedded', true, 'thread', { shape: 0.2, sameType: 1 }],
  ['a rule near in meaning', true, 'rule', { gist: 0.4 }],
  ['a rule far in meaning', false, 'rule', { gist: 0.15 }],
  ['a rule about what the code does', true, 'rule', { gist: 0.1, signal: 0.4 }],
  ['the same, by meaning alone', false, 'rule', { gist: 0.1, signal: 0.4 }, { mode: 'dense' }],
  ['a cosine on an unknown scale', false, 'rule', { gist: 0.85 }, { calibrated: false }],
  ['a rule for this folder', true, 'rule', { gist: 0, covered: 1 }],
  ['any section of a document for this folder', false, 'section', { gist: 0, covered: 1 }],
  ['a lesson from like code', true, 'rule with code', { focus: 0.1, shape: 0.5, sameType: 1 }],
  ['a lesson from other code that applies', true, 'rule with code', { gist: 0.4 }],
  ['a thread that answers a question', true, 'thread', { gist: 0.4 }, { question: true }],
])('%s is kept: %s', (_, kept, kind, given, options = {}) => {
  expect(ranked([measures('a', kind, given)], options)).toEqual(kept ? ['a'] : []);
});

test.each<[string, Given]>([
  ['less bland', { blandness: 0.1 }],
  ['in the same function', { sameSymbol: 1 }],
  ['in a nearer folder', { nearness: 0.5 }],
  ['newer', { recency: 1 }],
])('between equal threads, the one that is %s leads', (_, better) => {
  const equal = { focus: 0.5, sameType: 1, blandness: 0.2 };
  expect(ranked([measures('a', 'thread', equal), measures('b', 'thread', { ...equal, ...better })])).toEqual([
    'b',
    'a',
  ]);
});

test('a model whose cosines lie close together still outweighs a slight difference in shape', () => {
  const all = [
    measures('a', 'thread', { focus: 0.8, shape: 0.25, sameType: 1 }),
    measures('b', 'thread', { focus: 0.82, shape: 0.2, sameType: 1 }),
  ];
  expect(ranked(all, { calibrated: false })).toEqual(['b', 'a']);
});

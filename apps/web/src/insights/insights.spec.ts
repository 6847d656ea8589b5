import { axisOf } from './axis.js';
import { MEASURES, trendOf } from './measures.js';
import { type Figures, PERIODS, rangeOf, split } from './periods.js';

const NOTHING: Figures = {
  reviews: 0,
  findings: 0,
  citing: 0,
  accepted: 0,
  rejected: 0,
  anticipated: 0,
  missed: 0,
  withheld: 0,
  units: 0,
  reused: 0,
  modelCalls: 0,
  costUsd: 0,
  unpriced: 0,
};
const some = (figures: Partial<Figures>): Figures => ({ ...NOTHING, reviews: 1, ...figures });
const measure = (name: string) => MEASURES.find((one) => one.name === name)!;

test.each(PERIODS)(
  '$label is split into equal buckets, and compared with as many days before it',
  (period) => {
    const { from, to } = rangeOf(period, Date.parse('2026-03-01T23:59:00Z'));
    const days = [];
    for (let at = Date.parse(from); at <= Date.parse(to); at += 86_400_000)
      days.push({ ...some({}), day: new Date(at).toISOString().slice(0, 10) });
    const { buckets, now, before } = split(days, period);
    expect([now.reviews, before.reviews, now.to, before.from]).toEqual([
      period.days,
      period.days,
      '2026-03-01',
      from,
    ]);
    expect(buckets.map(({ reviews }) => reviews)).toEqual(Array(period.days / period.step).fill(period.step));
    expect(days.length).toBeLessThanOrEqual(732);
  },
);

test.each<[string, Partial<Figures>, string, number | undefined]>([
  ['Share acted on', { accepted: 9, rejected: 3 }, '75%', 0.75],
  ['Share acted on', { accepted: 1, rejected: 1 }, '1 of 2', 0.5],
  ['Share acted on', {}, '–', undefined],
  ['Cache hits', { units: 40 }, '0%', 0],
  ['Spend', {}, '$0.00', 0],
  ['Spend', { costUsd: 1.5, unpriced: 1 }, 'At least $1.50', 1.5],
  ['Spend', { unpriced: 2 }, 'Unknown', undefined],
])('%s of %j reads %s', (name, figures, text, value) => {
  const reading = measure(name).read(some(figures));
  expect([reading.text, reading.value]).toEqual([text, value]);
});

test.each<[string, Partial<Figures>, Partial<Figures>, string]>([
  ['Rejections', { rejected: 2 }, { rejected: 5 }, 'Down from 5 in the period before'],
  ['Rejections', { rejected: 2 }, { reviews: 0 }, 'Nothing in the period before'],
  ['Cache hits', { units: 20, reused: 10 }, { units: 10, reused: 1 }, 'Up from 10% in the period before'],
  ['Cache hits', { units: 1000, reused: 501 }, { units: 10, reused: 5 }, 'The same as the period before'],
  ['Cache hits', { units: 20, reused: 10 }, { units: 9, reused: 1 }, 'Too little to compare'],
  ['Spend', { costUsd: 1, unpriced: 1 }, { costUsd: 2 }, 'Not compared: a price is unknown'],
])('%s of %j after %j: %s', (name, now, before, text) => {
  expect(trendOf(measure(name), some(now), some(before)).text).toBe(text);
});

test.each([
  ['count', 0, '0 1 2'],
  ['count', 3, '0 1 2 3'],
  ['count', 17, '0 5 10 15 20'],
  ['share', 0.2, '0% 50% 100%'],
  ['dollars', 0, '$0.00 $0.50 $1.00'],
  ['dollars', 0.0028, '$0.000 $0.001 $0.002 $0.003'],
  ['dollars', 26, '$0 $10 $20 $30'],
] as const)('an axis of %s up to %d is %s', (unit, most, labels) => {
  expect(
    axisOf(unit, most)
      .map(({ label }) => label)
      .join(' '),
  ).toBe(labels);
});

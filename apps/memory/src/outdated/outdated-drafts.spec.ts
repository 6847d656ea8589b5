import { applied } from '../store/draft.js';
import { restore, retire } from '../life-cycle/transitions.js';
import { draftsFor } from './outdated-drafts.js';

const AT = '2026-01-01T00:00:00.000Z';
const LESSON = {
  ...{ id: 'l-0000000000000000', kind: 'rule', text: 'Use addTax.', createdAt: AT, status: 'active' },
  ...{ distilled: true, lessons: [], objections: [], history: [], evidence: [], wordedFrom: [] },
  ...{ path: 'tax/', helper: 'Money.addTax()' },
};
const note = { by: 'ana', reason: 'On request.' };

const seen = (path, helper) => (lesson) =>
  draftsFor(lesson, {
    paths: path ? [{ name: lesson.path, fate: path, to: 'vat/' }] : [],
    helpers: helper ? [{ name: 'addTax', fate: helper }] : [],
  });
const [gone, back] = [seen('gone', 'present'), seen('present', 'present')];

test.each([
  ['its folder is gone', {}, [gone], { status: 'retired' }],
  ['its helper is gone', {}, [seen('present', 'gone')], { status: 'retired' }],
  ['its folder moved', {}, [seen('moved', 'present')], { status: 'active', path: 'vat/' }],
  ['nothing is known', {}, [seen()], { status: 'active' }],
  ['its code comes back', {}, [gone, back], { status: 'active' }],
  ['its code comes back, and goes again', {}, [gone, back, gone], { status: 'retired' }],
  ['only some of it is known to be back', {}, [gone, seen(undefined, 'present')], { status: 'retired' }],
  ['it was only proposed', { status: 'proposed' }, [gone, back], { status: 'proposed' }],
  ['a person restored it', {}, [gone, ({ id }) => [restore(id, note)], gone], { status: 'active' }],
  ['a person retired it', {}, [({ id }) => [retire(id, note)], back], { status: 'retired' }],
  ['its file was only an example', { path: 'tax.ts', code: '+net * 1.2' }, [gone], { status: 'active' }],
  ['it is a rejection', { kind: 'rejection' }, [gone], { status: 'active' }],
])('a lesson, when %s', (_, fields, steps, expected) => {
  let lesson = { ...LESSON, ...fields };
  for (const step of steps) for (const draft of step(lesson)) lesson = applied(draft, lesson, AT);
  expect(lesson).toMatchObject(expected);
});

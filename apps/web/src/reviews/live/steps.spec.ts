import { stepsOf } from './steps.js';

const at = (stage, ms) => ({ type: 'stage', stage, detail: stage, at: new Date(ms).toISOString() });
const brief = (steps) => steps.map(({ stage, state, ms = '' }) => `${stage} ${state} ${ms}`.trim());

test('stages that run together share one time, and stay active until a later one begins', () => {
  const events = [at('split', 0), at('recall', 10), at('graph', 11)];
  const skipped = ['fingerprint', 'cache', 'model'];
  expect(brief(stepsOf(events, 50, skipped))).toEqual([
    'split done 10',
    'recall active 40',
    'graph active',
    'screen waiting',
  ]);
  expect(brief(stepsOf([...events, at('screen', 30)], 50, skipped))).toEqual([
    'split done 10',
    'recall done 20',
    'graph done',
    'screen active 20',
  ]);
});

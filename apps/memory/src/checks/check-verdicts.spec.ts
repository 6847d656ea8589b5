import { impliedReach } from './check-verdicts.js';

test.each([
  ['The proxy has its own timeout.', 'once'],
  ['False positive.', 'once'],
  ["Don't flag it here.", 'once'],
  ['Fine in tests.', 'kind'],
  ['Stop flagging this.', 'kind'],
])("%j on a check's finding reaches %s", (reason, reach) => {
  expect(impliedReach({ path: 'tests/test_pay.py', source: 'check' }, reason)).toBe(reach);
  expect(impliedReach({ path: 'tests/test_pay.py', source: 'model' }, reason)).toBeUndefined();
});

import { reachOnCheck } from './check-verdicts.js';

test.each([
  ['The proxy has its own timeout.', 'once'],
  ['False positive.', 'once'],
  ["Don't flag it here.", 'once'],
  ['Fine in tests.', 'kind'],
  ['Stop flagging this.', 'kind'],
])("%j on a check's finding reaches %s", (reason, reach) => {
  expect(reachOnCheck({ path: 'tests/test_pay.py' }, reason)).toBe(reach);
});

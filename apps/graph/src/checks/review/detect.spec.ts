import { detectionOf } from './detect.js';

const title = 'Never call eval.';
const violation = { rule: {}, line: 1, endLine: 1, code: 'eval(text)', texts: [] };

test.each([
  [title, 'Follow the rule, or reject this finding if it does not apply here.'],
  [`${title} Parse with JSON.parse.`, `${title} Parse with JSON.parse.`],
])('a bare pattern for the lesson %j does not repeat its title as impact and fix', (text, fix) => {
  expect(
    detectionOf({ id: 'l-1', kind: 'rule', title, text, evidence: [] }, 'a.js', violation),
  ).toMatchObject({
    title,
    impact: 'This breaks what the team decided.',
    fix,
  });
});

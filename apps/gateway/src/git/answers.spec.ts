import { Answers } from './answers.js';

async function asked(answers: Answers, questions: string, answer = 'x'.repeat(500)) {
  let put = '';
  for (const question of questions)
    await answers.to([question], async () => ((put += question), Buffer.from(answer)));
  return put;
}

test('git is asked again only for what was used longest ago, once there is no room', async () => {
  expect(await asked(new Answers(2400), 'abcadab')).toBe('abcdb');
});

test.each([
  ['names a missing object', '1234 missing\n'],
  ['is large', 'x'.repeat(700)],
])('an answer that %s is not kept', async (_, answer) => {
  expect(await asked(new Answers(2400), 'aa', answer)).toBe('aa');
});

import { readMessage } from './messages.js';

const self = { id: '{7f3a}', login: 'shop-review[bot]', isBot: true };

test.each([
  ['@precedent review', 'review', ''],
  ['Thanks! @Precedent, please review', 'review', ''],
  ['@shop-review reject: the `proxy` retries.\r\nAlways.', 'reject', 'the `proxy` retries.\nAlways.'],
  ['@{7f3a} remember Use cents.', 'remember', 'Use cents.'],
  ['@precedent rejected it before, why?', 'ask', '@precedent rejected it before, why?'],
  ['@precedent remember why?', 'ask', '@precedent remember why?'],
  ['> @precedent reject it\n\nNo.', undefined, 'No.'],
  ['Reply `@precedent reject` to disagree.', undefined, 'Reply `@precedent reject` to disagree.'],
  ['```\n@precedent learn\n```', undefined, '```\n@precedent learn\n```'],
  ['Import @precedent/bus or mail me@precedent', undefined, 'Import @precedent/bus or mail me@precedent'],
])('%j is the command %s', (body, command, text) => {
  expect(readMessage(body, self)).toEqual({ command, text });
});

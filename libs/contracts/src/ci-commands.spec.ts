import { escapeCiCommands, escapeCiCommandsInJson } from './ci-commands.js';

test.each([
  ['::error::Broken', '\\::error::Broken'],
  ['a\n \u00a0::stop-commands::x\r::x::', 'a\n \u00a0\\::stop-commands::x\r\\::x::'],
  ['\x1b[1m::Warning file=a', '\x1b[1m\\::Warning file=a'],
  ['::set-output name=a::b', '\\::set-output name=a::b'],
  ['a ##[error]b ###vso[task.complete]', 'a ##\\[error]b ###vso\\[task.complete]'],
  ["##teamcity[buildStatus status='SUCCESS']", "##teamcity\\[buildStatus status='SUCCESS']"],
  ['section_start:1:a', 'section_start\\:1:a'],
  ['travis_fold:start:a', 'travis_fold\\:start:a'],
  ['--- hidden', '\\--- hidden'],
])('%j is broken in text, and keeps its value in JSON', (text, escaped) => {
  expect(escapeCiCommands(text)).toBe(escaped);
  expect(JSON.parse(escapeCiCommandsInJson(JSON.stringify({ [text]: text })))).toEqual({ [text]: text });
});

test.each([
  'use std::error::Error;',
  '  ::std::move(a);',
  '::before {',
  'echo "::error::No"',
  '## [a](b)',
  '---',
])('%j is no command', (text) => expect(escapeCiCommands(text)).toBe(text));

test('JSON holds no command, and an escape next to one is not harmed', () => {
  const value = ['\\##[a]', '\travis_fold:a', '\u2028::error::'];
  const json = escapeCiCommandsInJson(JSON.stringify(value));

  expect(json).not.toMatch(/##\[|fold:|::error/);
  expect(JSON.parse(json)).toEqual(value);
});

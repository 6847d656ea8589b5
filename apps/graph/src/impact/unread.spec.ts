import { expect, it } from '@jest/globals';
import { unseenImporters } from './unread.js';

const UNREAD = { is: 'unread' } as const;

it.each([
  ['a.ts', { 'b.css': undefined, 'c.min.js': UNREAD, 'd.scala': undefined }, []],
  ['a.ts', { 'huge.ts': UNREAD }, ['The imports of huge.ts could not be read.']],
  ['a.ts', { 'App.vue': undefined }, ['Imports are not traced in .vue files.']],
  ['a.h', { 'b.c': undefined }, ["Imports are not traced in this file's own language."]],
])('says where %s may have unknown importers among %j', (path, files, unseen) => {
  expect(unseenImporters(new Map(Object.entries(files)), path)).toEqual(unseen);
});

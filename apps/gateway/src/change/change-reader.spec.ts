import { describe, expect, it } from '@jest/globals';
import { LIMITS, type ChangedFile } from '@precedent/contracts';
import { fitReply } from './change-reader.js';

function fileOf(path: string, shareOfReply: number): ChangedFile {
  const lines = ['x'.repeat(LIMITS.replyBytes * shareOfReply)];
  return { path, change: 'added', additions: 1, deletions: 0, hunks: [], lines, secrets: [], blame: [] };
}

describe('fitReply', () => {
  it('stops at the first file that does not fit', () => {
    const reply = fitReply([fileOf('a', 0.3), fileOf('b', 0.3), fileOf('c', 0)]);
    expect(reply.map(({ path }) => path)).toEqual(['a']);
  });

  it('fails a file that could never fit, so that the reader moves on', () => {
    const reply = fitReply([fileOf('a', 0.6), fileOf('b', 0)]);
    expect(reply.map(({ path, excluded, lines }) => [path, excluded?.status, lines])).toEqual([
      ['a', 'failed', undefined],
    ]);
  });
});

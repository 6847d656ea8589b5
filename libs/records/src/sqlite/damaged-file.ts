import { existsSync, renameSync } from 'node:fs';
import { hasCode } from '@precedent/contracts';
import { explainingErrors } from '@precedent/sqlite';
import { openRecordsFile } from './records-file.js';

/** Reads all of it, since a file with a broken page opens as well as any. */
export function isDamaged(path: string): boolean {
  if (!existsSync(path)) return false;
  try {
    using db = openRecordsFile(path);
    return (
      explainingErrors(path, () => db.prepare('PRAGMA integrity_check(1)').get()?.integrity_check) !== 'ok'
    );
  } catch (error) {
    if (hasCode(error, 'internal')) return true;
    throw error;
  }
}

/** Keeps the file and its log under another name, since much of it may yet be recovered. Gives that name. */
export function moveAside(path: string): string {
  const aside = `${path}.damaged-${Date.now()}`;
  explainingErrors(path, () => {
    for (const suffix of ['', '-wal', '-shm'])
      if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
  });
  return aside;
}

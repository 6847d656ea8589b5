import { randomBytes } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { messageOf, PrecedentError } from '@precedent/contracts';
import { tryLock, type Lock } from '@precedent/sqlite';
import type { Context } from '../../context.js';
import { isBackup } from './archive.js';

// A running backup holds a lock on a file beside its partial one. The system frees a lock however its holder ends,
// and unlike a process id it means the same in every container that mounts the folder.
const PARTIAL_NAME = /^\.(.+)\.[0-9a-f]{8}\.partial$/;
const lockOf = (partial: string): string => partial.replace(/partial$/, 'lock');

/** The file gets its name only once all of it is on the disk. */
export async function writeWhole(
  context: Context,
  path: string,
  write: (to: Writable) => Promise<void>,
): Promise<void> {
  await removeAbandoned(path);
  const partial = join(dirname(path), `.${basename(path)}.${randomBytes(4).toString('hex')}.partial`);
  const cannotWrite = (error: unknown): never => {
    throw new PrecedentError('invalid-input', `Cannot write in ${dirname(path)}: ${messageOf(error)}`);
  };
  // Made here, since taking the lock would create a folder that was mistyped or is not mounted.
  await (await open(lockOf(partial), 'wx', 0o600).catch(cannotWrite)).close();
  const lock = lockIfFree(partial);
  const discard = (): Promise<void> => remove(partial, lock);
  context.cleanUps.add(discard);
  try {
    await using file = await open(partial, 'wx', 0o600).catch(cannotWrite);
    await write(file.createWriteStream({ flush: true }));
    await rename(partial, path);
    await using folder = await open(dirname(path));
    // Some network file systems cannot sync a folder.
    await folder.sync().catch(() => undefined);
  } finally {
    context.cleanUps.delete(discard);
    await discard();
  }
}

/** Whatever name they were to get, since a nightly job may put the date in it. This is never a reason to fail. */
async function removeAbandoned(path: string): Promise<void> {
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    const [, target] = PARTIAL_NAME.exec(name) ?? [];
    if (target === undefined) continue;
    const partial = join(dirname(path), name);
    const isOurs =
      target === basename(path) || existsSync(lockOf(partial)) || (await isBackup(createReadStream(partial)));
    const lock = isOurs && lockIfFree(partial);
    if (lock) await remove(partial, lock).catch(() => undefined);
  }
}

/** On a file system with no locks, no backup gets one. Each still runs, and none removes another's file. */
function lockIfFree(partial: string): Lock | undefined {
  try {
    return tryLock(lockOf(partial));
  } catch {
    return undefined;
  }
}

async function remove(partial: string, lock: Lock | undefined): Promise<void> {
  lock?.release();
  await rm(partial, { force: true });
  await rm(lockOf(partial), { force: true });
}

import { readdir, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { onMissing } from '../storage/on-missing.js';
import type { PrivateFolders } from '../storage/private-folders.js';
import { STAMP } from './mirror.js';
import { filesIn, packDir } from './packs.js';

/** Every read marks its mirror first, and none takes this long. */
export const IN_USE_MS = 15 * 60_000;

export interface Usage {
  readonly name: string;
  readonly bytes: number;
  readonly usedAt: number;
}

/** The least recently used go first. One in use stays even over the limit, and an empty one never stays idle. */
export function toEvict(mirrors: readonly Usage[], limitBytes: number, now: number): string[] {
  let total = mirrors.reduce((sum, { bytes }) => sum + bytes, 0);
  const evicted: string[] = [];
  for (const { name, bytes, usedAt } of mirrors.toSorted((a, b) => a.usedAt - b.usedAt)) {
    if (now - usedAt < IN_USE_MS || (total <= limitBytes && bytes > 0)) continue;
    evicted.push(name);
    total -= bytes;
  }
  return evicted;
}

export async function evict(folders: PrivateFolders, limitBytes: number): Promise<void> {
  const mirrors: Usage[] = [];
  for (const name of (await readdir(folders.root)).filter((entry) => entry.endsWith('.git'))) {
    const dir = join(folders.root, name);
    const bytes = (await filesIn(packDir(dir))).reduce((sum, file) => sum + file.bytes, 0);
    mirrors.push({ name, bytes, usedAt: await lastUse(dir) });
  }
  for (const name of toEvict(mirrors, limitBytes, Date.now())) {
    const dir = join(folders.root, name);
    await folders.borrow(async (bin) => {
      // It may have come into use while the others were measured or removed.
      if (Date.now() - (await lastUse(dir)) < IN_USE_MS) return;
      await rename(dir, join(bin, name)).catch(onMissing(undefined));
    });
  }
}

function lastUse(dir: string): Promise<number> {
  return stat(join(dir, STAMP)).then(({ mtimeMs }) => mtimeMs, onMissing(0));
}

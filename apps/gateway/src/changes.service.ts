import { Injectable } from '@nestjs/common';
import { digest, type ChangeRef } from '@precedent/contracts';
import type { ChangeReader } from './change/change-reader.js';
import { LocalChanges } from './local/local-changes.service.js';
import { Patches } from './patch/patches.service.js';

const KEPT_READERS = 16;

/** Finds the reader for a change. A review asks many times, so recent readers are kept with what they know. */
@Injectable()
export class Changes {
  /** Least recently used first. */
  private readonly readers = new Map<string, ChangeReader>();

  constructor(
    private readonly local: LocalChanges,
    private readonly patches: Patches,
  ) {}

  async reader(change: ChangeRef): Promise<ChangeReader> {
    const key = digest([change]);
    const reader =
      this.readers.get(key) ??
      (await (change.kind === 'git' ? this.local.reader(change) : this.patches.reader(change.patchId)));
    this.readers.delete(key);
    this.readers.set(key, reader);
    for (const stale of [...this.readers.keys()].slice(0, -KEPT_READERS)) this.readers.delete(stale);
    return reader;
  }

  async close(change: ChangeRef): Promise<void> {
    await (change.kind === 'git' ? this.local.close(change) : this.patches.close(change.patchId));
    this.readers.delete(digest([change]));
  }
}

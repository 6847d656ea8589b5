import { Injectable } from '@nestjs/common';
import { hasCode, type PullChangeRef, type PullRef, type ThreadRow } from '@precedent/contracts';
import type { Anchor } from '@precedent/hosts';
import { log } from '@precedent/telemetry';
import { clip } from '../change/clip.js';
import { Changes } from '../changes.service.js';
import { onRefusal } from '../git/run-git.js';
import { Hosts } from '../hosts/hosts.service.js';
import { codeAround } from './code-around.js';
import { PullChanges } from './pull-changes.service.js';

const MAX_LENGTH = 3000;

export type Code = Pick<ThreadRow, 'codeBefore' | 'codeAfter'>;

/** Reads the code that threads were about as a review would: redacted, and never from an ignored file or a copy of one. */
@Injectable()
export class ThreadCode {
  constructor(
    private readonly hosts: Hosts,
    private readonly pulls: PullChanges,
    private readonly changes: Changes,
  ) {}

  /** For a merged pull request, at one call to the host. An anchor whose code git no longer has is left out. */
  async read(ref: PullRef, anchors: readonly Anchor[]): Promise<Map<Anchor, Code>> {
    const code = new Map<Anchor, Code>();
    const placed = anchors.flatMap((anchor) => {
      const { side, commit = '', originalLine: line } = anchor;
      return side === 'new' && line && /^[0-9a-f]{40,64}$/.test(commit) ? [{ anchor, commit, line }] : [];
    });
    if (placed.length === 0) return code;
    const pull = await (await this.hosts.of(ref)).pull(ref);
    const merged = await this.pulls.pin(ref, pull).catch(withoutCode);
    if (!merged) return code;

    const { store } = await this.pulls.locate(merged);
    for (const { anchor, commit, line } of placed) {
      const { path, hunk } = anchor;
      // A commit that was force-pushed away is not sought on the host.
      const isHeld = await store.git(['cat-file', '-e', commit]).then(() => true, onRefusal(false));
      const before = isHeld && (await this.file({ ...merged, head: commit }, path));
      if (!before) continue;
      const found = await codeAround({ path, line, hunk }, before, await this.file(merged, path));
      const [codeBefore, codeAfter] = [found?.before, found?.after].map(
        (text) => text && clip(text, MAX_LENGTH),
      );
      code.set(anchor, { codeBefore, codeAfter });
    }
    return code;
  }

  private file(change: PullChangeRef, path: string): Promise<string[] | undefined> {
    return this.changes.read(change, (reader) => reader.file(path)).catch(withoutCode);
  }
}

/** A thread is worth keeping though its code is gone, ignored or too large. */
function withoutCode(error: unknown): undefined {
  if (!hasCode(error, 'not-found', 'invalid-input', 'too-large')) throw error;
  log.debug({ err: error }, 'A thread is kept without its code');
  return undefined;
}

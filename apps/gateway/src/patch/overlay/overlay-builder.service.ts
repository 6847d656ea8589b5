import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { pathMatcher, Settings } from '@precedent/config';
import {
  PrecedentError,
  type Ancestry,
  type BuildOverlay,
  type ChangeRef,
  type InputOf,
  type Overlay,
} from '@precedent/contracts';
import { LocalRepository } from '../../local/local-repository.js';
import { openSnapshot } from '../../local/snapshot.js';
import { PinnedChange } from '../../pinned/pinned-change.js';
import { PrivateFolders } from '../../storage/private-folders.js';
import { traceAncestry } from './ancestry.js';
import { traceOrigins } from './origins.js';
import { readForSending } from './sent-files.js';

/** Works out, on the machine that has a change, what a server needs in order to see the repository around it. */
@Injectable()
export class OverlayBuilder {
  private readonly folders: PrivateFolders;

  constructor(settings: Settings) {
    this.folders = new PrivateFolders(join(settings.home, 'gateway'));
  }

  async ancestry(change: ChangeRef): Promise<Ancestry> {
    if (change.kind !== 'git' || change.base === undefined) return { addresses: [], commits: [], pushed: [] };
    return traceAncestry(await LocalRepository.open(change.repo, this.folders), change.base);
  }

  async build({ change, repository, commit, skipped }: InputOf<typeof BuildOverlay>): Promise<Overlay> {
    if (change.kind !== 'git' || change.base === undefined)
      throw new PrecedentError(
        'invalid-input',
        'Only a local change that has a base can be laid over a commit.',
      );
    const { base, head, snapshot } = change;
    const local = await LocalRepository.open(change.repo, this.folders);
    const { store } = snapshot === undefined ? local : await openSnapshot(local, this.folders, snapshot);
    const reviewed = new PinnedChange(store, { base, head });
    const unpushed = new PinnedChange(store, { base: commit, head: base });

    const [{ config, committedMemory }, replaced, written, changed] = await Promise.all([
      reviewed.describe(),
      unpushed.tree('base', true),
      unpushed.tree('head', true),
      reviewed.tree('head', true),
    ]);
    const isIgnored = pathMatcher(config.ignore);
    const [skippedPaths, writtenPaths] = [new Set(skipped), new Set(written.map(({ path }) => path))];
    const unreviewed = changed.filter(({ path }) => skippedPaths.has(path));
    // Through the reviewed change, which redacts each file as a review on this machine would see it.
    const sent = await readForSending(reviewed, [...written, ...unreviewed], isIgnored);
    return {
      repository,
      commit,
      unpushed: {
        written: written.flatMap((file) => sent.get(file) ?? []),
        deleted: replaced.map(({ path }) => path).filter((path) => !writtenPaths.has(path)),
      },
      skipped: unreviewed.flatMap((file) => sent.get(file) ?? []),
      origins: await traceOrigins(store, commit, head, isIgnored),
      memoryVersion: committedMemory?.version,
    };
  }
}

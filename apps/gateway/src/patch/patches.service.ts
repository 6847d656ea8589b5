import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  ChangeRef,
  CommittedMemory,
  COMMITTED_MEMORY_PATH,
  OverlaidPatch,
  PrecedentError,
  RepoConfig,
  type InputOf,
  type OpenPatchChange,
  type Overlay,
} from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import type { ChangeReader } from '../change/change-reader.js';
import { refuseTooManyFiles } from '../git/tree-diff.js';
import { STALE_AFTER_MS } from '../storage/private-folders.js';
import { HostedBases } from './overlay/hosted-bases.service.js';
import { baseIdOf } from './overlay/layers.js';
import { OverlaidChange, type ReadHosted } from './overlay/overlaid-change.js';
import { PatchChange } from './patch-change.js';
import { PatchConfigs, type Commits, type PatchConfig } from './patch-configs.service.js';

/** Keyed by patch id and index. */
const PatchPart = z.object({ text: z.string() });

const Opened = z.object({
  parts: z.int(),
  config: RepoConfig,
  notices: z.array(z.string()).default([]),
  /** Whether the host gave the commit that the patch is laid over. */
  isOverlaid: z.boolean().default(false),
  base: ChangeRef.optional(),
  committedMemory: CommittedMemory.optional(),
});

/** Keyed by patch id. Written before the first part and deleted after the last, so that no part is orphaned. */
const StoredPatch = z.object({
  storedAt: z.iso.datetime(),
  /** Set once all the parts are in. */
  opened: Opened.optional(),
});

export const PATCHES: RecordKind<z.infer<typeof StoredPatch>> = {
  name: 'patch',
  schema: StoredPatch,
  backup: 'transient',
};
export const PATCH_PARTS: RecordKind<z.infer<typeof PatchPart>> = {
  name: 'patch-part',
  schema: PatchPart,
  backup: 'transient',
};

/** Patches under review. They live in the records, so that any replica can answer for them. */
@Injectable()
export class Patches implements OnModuleInit {
  private readonly patches: Collection<z.infer<typeof StoredPatch>>;
  private readonly parts: Collection<z.infer<typeof PatchPart>>;

  constructor(
    records: Records,
    private readonly configs: PatchConfigs,
    private readonly bases: HostedBases,
  ) {
    this.patches = records.collection(PATCHES);
    this.parts = records.collection(PATCH_PARTS);
  }

  async onModuleInit(): Promise<void> {
    await this.removeAbandoned().catch((error: unknown) => {
      log.warn({ error }, 'Abandoned patches could not be removed');
    });
  }

  async store(patchId: string, index: number, text: string): Promise<void> {
    const storedAt = new Date().toISOString();
    await this.patches.update([patchId], (current) => current ?? { storedAt });
    await this.parts.put([patchId, String(index)], { text });
  }

  async open(request: InputOf<typeof OpenPatchChange>): Promise<ChangeRef> {
    const { patchId, parts } = request;
    const { files, checkout, overlay } = await this.join(patchId, parts);
    refuseTooManyFiles(files.length, 'Review the patch in parts.');
    const terms: PatchConfig = checkout && overlay ? checkout : await this.configs.of(request, checkout);
    const { config, notices } = terms;
    const hosted = overlay && (await this.bases.fetch(overlay));
    const { base, committedMemory } = hosted ?? terms;
    // The tip that stands for a bare patch's base may hold the patch already.
    const editsMemory = !hosted && files.some(({ path }) => path === COMMITTED_MEMORY_PATH);
    const opened = {
      parts,
      config,
      notices: [...notices, ...(hosted?.notices ?? [])],
      isOverlaid: hosted?.base !== undefined,
      base,
      committedMemory: editsMemory ? undefined : committedMemory,
    };
    await this.patches.put([patchId], { storedAt: new Date().toISOString(), opened });
    return {
      kind: 'patch',
      patchId,
      ...(overlay && opened.isOverlaid && { base: baseIdOf(overlay, config.ignore) }),
    };
  }

  async reader(patchId: string, readHosted: ReadHosted): Promise<ChangeReader> {
    const { patch, opened } = await this.get(patchId);
    return patch.overlay && opened.isOverlaid
      ? new OverlaidChange(patch, opened, patch.overlay, readHosted)
      : new PatchChange(patch, opened);
  }

  async withBase(patchId: string): Promise<{ patch: OverlaidPatch; base: Commits | undefined }> {
    const { patch, opened } = await this.get(patchId);
    return { patch, base: opened.base?.kind === 'patch' ? undefined : opened.base };
  }

  async overlay(patchId: string): Promise<Overlay | undefined> {
    return (await this.get(patchId)).patch.overlay;
  }

  async close(patchId: string): Promise<void> {
    const keys = await Array.fromAsync(this.parts.list([patchId]), ({ key }) => key);
    for (const key of keys) await this.parts.delete(key);
    await this.patches.delete([patchId]);
  }

  /** Gives the joined text of stored parts, and deletes them. */
  takeParts(id: string, parts: number): Promise<string> {
    return this.readParts(id, parts).finally(() => this.close(id));
  }

  private async get(patchId: string): Promise<{ patch: OverlaidPatch; opened: z.infer<typeof Opened> }> {
    const opened = (await this.patches.get([patchId]))?.opened;
    if (!opened)
      throw new PrecedentError('not-found', 'This patch was closed, or never opened. Send it again.');
    return { patch: await this.join(patchId, opened.parts), opened };
  }

  private async readParts(patchId: string, parts: number): Promise<string> {
    let json = '';
    for (let index = 0; index < parts; index++) {
      const part = await this.parts.get([patchId, String(index)]);
      if (!part)
        throw new PrecedentError('not-found', `Part ${index + 1} of the patch is missing. Send it again.`);
      json += part.text;
    }
    return json;
  }

  private async join(patchId: string, parts: number): Promise<OverlaidPatch> {
    const json = await this.readParts(patchId, parts);
    try {
      return OverlaidPatch.parse(JSON.parse(json));
    } catch {
      // The parser's own message would quote the text.
      throw new PrecedentError(
        'invalid-input',
        'The stored parts do not make up a prepared patch. Send it again.',
      );
    }
  }

  private async removeAbandoned(): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.patches.list())) {
      if (key[0] !== undefined && Date.now() - Date.parse(value.storedAt) > STALE_AFTER_MS)
        await this.close(key[0]);
    }
  }
}

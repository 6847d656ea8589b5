import { Injectable, type OnModuleInit } from '@nestjs/common';
import { PrecedentError, PreparedPatch, RepoConfig } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import { log } from '@precedent/telemetry';
import { z } from 'zod';
import type { ChangeReader } from '../change/change-reader.js';
import { refuseTooManyFiles } from '../git/tree-diff.js';
import { STALE_AFTER_MS } from '../storage/private-folders.js';
import { PatchChange } from './patch-change.js';

/** Keyed by patch id and index. */
const PatchPart = z.object({ text: z.string() });

/** Keyed by patch id. Written before the first part and deleted after the last, so that no part is orphaned. */
const StoredPatch = z.object({
  storedAt: z.iso.datetime(),
  /** Set once all the parts are in. */
  opened: z.object({ parts: z.int(), config: RepoConfig }).optional(),
});

/** Patches under review. They live in the records, so that any replica can answer for them. */
@Injectable()
export class Patches implements OnModuleInit {
  private readonly patches: Collection<z.infer<typeof StoredPatch>>;
  private readonly parts: Collection<z.infer<typeof PatchPart>>;

  constructor(records: Records) {
    this.patches = records.collection({ name: 'patch', schema: StoredPatch });
    this.parts = records.collection({ name: 'patch-part', schema: PatchPart });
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

  async open(patchId: string, parts: number, config: RepoConfig): Promise<void> {
    refuseTooManyFiles((await this.join(patchId, parts)).files.length, 'Review the patch in parts.');
    await this.patches.put([patchId], { storedAt: new Date().toISOString(), opened: { parts, config } });
  }

  async reader(patchId: string): Promise<ChangeReader> {
    const opened = (await this.patches.get([patchId]))?.opened;
    if (!opened)
      throw new PrecedentError('not-found', 'This patch was closed, or never opened. Send it again.');
    return new PatchChange(await this.join(patchId, opened.parts), opened.config);
  }

  async close(patchId: string): Promise<void> {
    const keys = await Array.fromAsync(this.parts.list([patchId]), ({ key }) => key);
    for (const key of keys) await this.parts.delete(key);
    await this.patches.delete([patchId]);
  }

  private async join(patchId: string, parts: number): Promise<PreparedPatch> {
    let json = '';
    for (let index = 0; index < parts; index++) {
      const part = await this.parts.get([patchId, String(index)]);
      if (!part)
        throw new PrecedentError('not-found', `Part ${index + 1} of the patch is missing. Send it again.`);
      json += part.text;
    }
    try {
      return PreparedPatch.parse(JSON.parse(json));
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

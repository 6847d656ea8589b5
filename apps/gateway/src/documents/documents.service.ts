import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  inBatches,
  RetainDocuments,
  type InputOf,
  type LearnDocuments,
  type OutputOf,
} from '@precedent/contracts';
import type { ObjectStore } from '../git/object-store.js';
import { Hosts } from '../hosts/hosts.service.js';
import { Visibility } from '../learning/visibility.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { readDocuments } from './read-documents.js';

const DOCUMENTS_PER_BATCH = 10;

type Request = InputOf<typeof LearnDocuments>;

@Injectable()
export class Documents {
  constructor(
    private readonly bus: Bus,
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
    private readonly visibility: Visibility,
  ) {}

  async learn(request: Request): Promise<OutputOf<typeof LearnDocuments>> {
    const { scope, by } = request;
    const { store, commit } = await this.locate(request);
    const { documents, unread } = await readDocuments(store, commit);
    // One that could not be read still exists, so what was learned from it stands.
    const existing = [...documents, ...unread].map(({ path }) => path);

    const sections = { added: 0, unchanged: 0, retired: 0 };
    const notices: string[] = [];
    for (const batch of documents.length > 0 ? inBatches(documents, DOCUMENTS_PER_BATCH) : [[]]) {
      const stored = await this.bus.request(RetainDocuments, { scope, documents: batch, existing, by });
      notices.push(...stored.notices);
      for (const outcome of ['added', 'unchanged', 'retired'] as const) sections[outcome] += stored[outcome];
    }
    return {
      documents: documents.map(({ path }) => path),
      unread,
      ...sections,
      notices: [...new Set(notices)],
    };
  }

  private async locate({ from }: Request): Promise<{ store: ObjectStore; commit: string }> {
    if ('dir' in from) return this.local.commitAt(from.dir, from.ref);
    const host = await this.hosts.of(from);
    await this.visibility.tell(this.hosts.scopeOf(from), await host.repository(from));
    return this.mirrors.defaultBranch(host, from);
  }
}

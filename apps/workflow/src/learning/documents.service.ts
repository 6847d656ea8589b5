import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  ConfigureScope,
  inBatches,
  PATIENTLY,
  ReadDocuments,
  RetainDocuments,
  type InputOf,
  type LearnDocuments,
  type OutputOf,
} from '@precedent/contracts';

const DOCUMENTS_PER_BATCH = 10;

@Injectable()
export class Documents {
  constructor(private readonly bus: Bus) {}

  async learn({ scope, from, by }: InputOf<typeof LearnDocuments>): Promise<OutputOf<typeof LearnDocuments>> {
    const { documents, unread, hosted } = await this.bus.request(ReadDocuments, { from }, PATIENTLY);
    // Who may hear a shared memory depends on the repository's visibility.
    if (hosted) await this.bus.request(ConfigureScope, hosted);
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
}

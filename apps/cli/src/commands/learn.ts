import { inBatches, ReadDocuments, RetainDocuments } from '@precedent/contracts';
import type { Context } from '../context.js';
import { EXIT, type ExitStatus } from '../exit-status.js';
import type { MemoryOptions } from './memory/display.js';
import { distilIfPossible, type ModelOptions } from './memory/distil.js';

const DOCUMENTS_PER_BATCH = 10;

export interface LearnOptions extends MemoryOptions, ModelOptions {
  readonly ref?: string;
}

export function learn(context: Context, options: LearnOptions): Promise<ExitStatus> {
  const { terminal } = context;
  return context.inScope('learn', options, async ({ bus, scope, by }) => {
    const dir = context.resolve(options.repo ?? '.');
    const { documents, unread } = await bus.request(ReadDocuments, { dir, ref: options.ref });
    // One that could not be read still exists, so what was learned from it stands.
    const existing = [...documents, ...unread].map(({ path }) => path);
    const sections = { added: 0, unchanged: 0, retired: 0 };
    for (const batch of documents.length > 0 ? inBatches(documents, DOCUMENTS_PER_BATCH) : [[]]) {
      if (batch[0]) terminal.progress(`Reading ${batch[0].path}`);
      const stored = await bus.request(RetainDocuments, { scope, documents: batch, existing, by });
      terminal.notices(stored.notices);
      for (const outcome of ['added', 'unchanged', 'retired'] as const) sections[outcome] += stored[outcome];
    }
    terminal.notices(unread.map(({ path, reason }) => `${path} was not read: ${reason}.`));
    if (existing.length === 0) {
      terminal.notices([
        'No committed file has the name of a team document. List yours under "documents" in .precedent.yml.',
      ]);
    }
    await distilIfPossible(context, bus, scope, options);

    const { added, unchanged, retired } = sections;
    terminal.show(
      options.format,
      { scope, documents: documents.map(({ path }) => path), unread, ...sections },
      `${scope}: documents read: ${documents.length}. Their sections: ${added} added, ${unchanged} unchanged, ${retired} retired.`,
    );
    return unread.length > 0 ? EXIT.partial : EXIT.complete;
  });
}

import type { MemoryRecord } from '@precedent/contracts';
import type { Entry } from '@precedent/search-index';
import type { Embedder } from '../embedding/embedder.service.js';
import { embeddedTexts, entryOf, memoryDocument } from './documents.js';

/** Undefined when the model cannot be had. */
export async function embeddedEntries(
  memories: readonly MemoryRecord[],
  embedder: Embedder,
): Promise<Entry[] | undefined> {
  const wanted = memories.map((memory) => ({ memory, ...embeddedTexts(memoryDocument(memory)) }));
  const embeddings = await embedder.embedEach(
    wanted.flatMap(({ text, path }) => (path ? [text, path] : [text])),
  );
  if (!embeddings) return undefined;
  return wanted.map(({ memory, text, path }) => {
    const said = embeddings.get(text);
    const place = path ? embeddings.get(path) : undefined;
    return {
      ...entryOf(memory),
      embedding: said && { model: said.model, vectors: { text: said.vector, path: place?.vector } },
    };
  });
}

import { Injectable } from '@nestjs/common';
import {
  PrecedentError,
  rewriteRow,
  type AddMemory,
  type ImportMemories,
  type InputOf,
  type ListMemories,
  type Memory,
  type OutputOf,
} from '@precedent/contracts';
import { MemoryStore } from '../store/memory.store.js';
import { MemoryWriter } from '../store/memory.writer.js';
import { redacted, redactedIfAny } from '../store/redacted.js';
import { present, type Draft } from '../store/stored-memory.js';
import { draftOf, importedId } from './drafts.js';
import { pageOf } from './paging.js';

@Injectable()
export class CurationService {
  constructor(
    private readonly store: MemoryStore,
    private readonly writer: MemoryWriter,
  ) {}

  async add(input: InputOf<typeof AddMemory>): Promise<OutputOf<typeof AddMemory>> {
    const [text, title, path, url, by] = await Promise.all([
      redacted(input.text),
      ...[input.title, input.path, input.url, input.by].map(redactedIfAny),
    ]);
    const draft = draftOf(
      input.scope,
      { kind: 'rule', text, title, path, url },
      new Date().toISOString(),
      by,
    );
    const { memory, outcome, notices } = await this.writer.save(input.scope, draft);
    return { memory: present(memory), outcome, notices };
  }

  async import({ scope, rows }: InputOf<typeof ImportMemories>): Promise<OutputOf<typeof ImportMemories>> {
    const now = new Date().toISOString();
    const drafts: Draft[] = [];
    for (const row of rows) drafts.push(draftOf(scope, await rewriteRow(row, redacted), now));
    return this.writer.saveAll(scope, drafts);
  }

  async list({
    scope,
    kind,
    limit,
    cursor,
  }: InputOf<typeof ListMemories>): Promise<OutputOf<typeof ListMemories>> {
    const all = (await this.store.all(scope)).filter((memory) => !kind || memory.kind === kind).map(present);
    return { ...pageOf(all, limit, cursor), total: all.length };
  }

  async get(scope: string, id: string): Promise<Memory> {
    const memory = (await this.store.get(scope, id)) ?? (await this.store.get(scope, importedId(scope, id)));
    if (memory) return present(memory);
    throw new PrecedentError(
      'not-found',
      `There is no memory ${JSON.stringify(id)} in scope ${JSON.stringify(scope)}; "precedent memory list" shows the ids.`,
    );
  }

  async forget(scope: string, id: string): Promise<Memory> {
    const memory = await this.get(scope, id);
    await this.writer.delete(scope, memory.id);
    return memory;
  }
}

import {
  AddMemory,
  ForgetMemory,
  GetMemory,
  ListMemories,
  type Memory,
  type MemoryKind,
} from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Context } from '../../context.js';
import { oneLine } from '../../terminal.js';
import { memoryLine, memoryPage, type MemoryOptions } from './display.js';

interface AddOptions extends MemoryOptions {
  readonly title?: string;
  readonly path?: string;
  readonly url?: string;
}

const OUTCOMES = { added: 'Added', updated: 'Updated', unchanged: 'Already known as' };

export async function add(context: Context, rule: string, options: AddOptions): Promise<void> {
  const { terminal } = context;
  const { title, path, url } = options;
  const { text, secrets } = await redact(rule);
  const { memory, outcome, notices } = await context.withServices('memory add', async (bus) => {
    const { scope, repository } = await context.locate(bus, options);
    return bus.request(AddMemory, { scope, text, title, path, url, by: repository?.user });
  });
  terminal.notices([...secrets.map(({ kind }) => `A secret was left out: ${kind}.`), ...notices]);
  if (options.format === 'json') terminal.json({ ...memory, outcome });
  else terminal.result(oneLine(`${OUTCOMES[outcome]} ${memory.id} in ${memory.scope}.`));
}

export async function list(context: Context, options: MemoryOptions & { kind?: MemoryKind }): Promise<void> {
  const { terminal } = context;
  const memories: Memory[] = [];
  const scope = await context.withServices('memory list', async (bus) => {
    const located = await context.locate(bus, options);
    let cursor: string | undefined;
    do {
      const page = await bus.request(ListMemories, {
        scope: located.scope,
        kind: options.kind,
        limit: 1000,
        cursor,
      });
      memories.push(...page.memories);
      cursor = page.next;
    } while (cursor);
    return located.scope;
  });
  if (options.format === 'json') terminal.json(memories);
  else if (memories.length === 0)
    terminal.notices([`${scope} has no such memories. Try: precedent memory add`]);
  else terminal.result(memories.map((memory) => memoryLine(terminal, memory)).join('\n'));
}

export async function show(context: Context, id: string, options: MemoryOptions): Promise<void> {
  const memory = await context.withServices('memory show', async (bus) =>
    bus.request(GetMemory, { scope: (await context.locate(bus, options)).scope, id }),
  );
  if (options.format === 'json') context.terminal.json(memory);
  else context.terminal.result(memoryPage(context.terminal, memory));
}

export async function forget(context: Context, id: string, options: MemoryOptions): Promise<void> {
  const memory = await context.withServices('memory forget', async (bus) =>
    bus.request(ForgetMemory, { scope: (await context.locate(bus, options)).scope, id }),
  );
  if (options.format === 'json') context.terminal.json(memory);
  else context.terminal.result(oneLine(`Forgot "${memory.title}".`));
}

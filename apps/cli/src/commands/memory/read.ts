import type { Bus } from '@precedent/bus';
import {
  ExportMemories,
  GetMemory,
  ListMemories,
  type Memory,
  type MemoryKind,
  type MemoryStatus,
  type SentTo,
} from '@precedent/contracts';
import { renderMemories } from '@precedent/report';
import type { Context, ScopeOptions } from '../../context.js';
import { warnOfCommittedRows } from './committed-rows.js';
import { memoryLine, memoryPage, type MemoryOptions } from './display.js';

const PAGE = 10_000;

export async function list(
  context: Context,
  options: MemoryOptions & { kind?: MemoryKind; status?: MemoryStatus },
): Promise<void> {
  const { terminal } = context;
  const { kind, status } = options;
  await context.inScope('memory list', options, async ({ bus, scope }) => {
    const memories = await listAll(bus, { scope, kind, status });
    if (options.format === 'json') terminal.json(memories);
    else if (memories.length === 0)
      terminal.notices([`${scope} has no such memories. Try: precedent memory add`]);
    else terminal.result(memories.map((memory) => memoryLine(terminal, memory)).join('\n'));
  });
}

export async function show(context: Context, id: string, options: MemoryOptions): Promise<void> {
  const memory = await context.inScope('memory show', options, ({ bus, scope }) =>
    bus.request(GetMemory, { scope, id }),
  );
  if (options.format === 'json') context.terminal.json(memory);
  else context.terminal.result(memoryPage(context.terminal, memory));
}

/** Oldest first, so that a committed export grows at its end. */
export async function exportAll(
  context: Context,
  options: ScopeOptions & { format: string; people?: boolean },
): Promise<void> {
  const { terminal } = context;
  await context.inScope('memory export', options, async (place) => {
    const { bus, scope } = place;
    if (options.format === 'markdown') {
      terminal.result(renderMemories(scope, (await listAll(bus, { scope })).reverse()));
      return;
    }
    const rows = await allPages(async (cursor) => {
      const page = await bus.request(ExportMemories, { scope, people: options.people, limit: PAGE, cursor });
      return [page.rows, page.next];
    });
    if (rows.length === 0) terminal.notices([`${scope} has no memories.`]);
    for (const row of rows.reverse()) terminal.jsonText(JSON.stringify(row));
    terminal.notices(await warnOfCommittedRows(place, rows));
  });
}

function listAll(bus: Bus, query: SentTo<typeof ListMemories>): Promise<Memory[]> {
  return allPages(async (cursor) => {
    const page = await bus.request(ListMemories, { ...query, limit: PAGE, cursor });
    return [page.memories, page.next];
  });
}

async function allPages<T>(read: (cursor?: string) => Promise<[T[], string | undefined]>): Promise<T[]> {
  const pages: T[][] = [];
  let cursor: string | undefined;
  do {
    const [page, next] = await read(cursor);
    pages.push(page);
    cursor = next;
  } while (cursor);
  return pages.flat();
}

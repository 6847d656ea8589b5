import { inBatches, PrecedentError, Recall, type RecallQuery } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { z } from 'zod';
import type { Context } from '../../context.js';
import { readRows } from '../../input/json-lines.js';
import { oneLine } from '../../terminal.js';
import { memoryLine, type MemoryOptions } from './display.js';

const QUERIES_PER_BATCH = 25;
/** Far more than is embedded or searched, and little enough that a batch fits one message. */
const QUERY_CHARS = 50_000;

const QueryRow = z.object(
  {
    id: z.union([z.string(), z.number()], 'must be text or a number'),
    path: z.string('must be text').nullish(),
    hunk: z.string('must be text'),
  },
  'must be a JSON object',
);
type QueryRow = z.infer<typeof QueryRow>;

interface RecallOptions extends MemoryOptions {
  readonly queries?: string;
  readonly limit: number;
}

export async function recall(
  context: Context,
  question: string | undefined,
  options: RecallOptions,
): Promise<void> {
  const { terminal } = context;
  const rows = await rowsToAsk(context, question, options.queries);
  const queries: RecallQuery[] = [];
  for (const [index, { path, hunk }] of rows.entries()) {
    const { text } = await redact(hunk);
    queries.push({ id: String(index), path: path ?? '', hunk: text.slice(0, QUERY_CHARS) });
  }

  await context.inScope('memory recall', options, async ({ bus, scope }) => {
    for (const batch of inBatches(queries, QUERIES_PER_BATCH)) {
      const { results, notices } = await bus.request(Recall, { scope, queries: batch, limit: options.limit });
      terminal.notices(notices);
      for (const { id: index, memories } of results) {
        const id = rows[Number(index)]?.id;
        if (options.format === 'json') {
          const found = memories.map((m) => ({
            id: m.id,
            sourceId: m.sourceId ?? null,
            kind: m.kind,
            score: m.score,
          }));
          terminal.jsonText(JSON.stringify({ id, memories: found }));
        } else {
          if (options.queries) terminal.result(terminal.style('bold', oneLine(String(id))));
          terminal.result(
            memories.map((m) => memoryLine(terminal, m)).join('\n') || 'Nothing bears on that.',
          );
        }
      }
    }
  });
}

async function rowsToAsk(context: Context, question?: string, file?: string): Promise<QueryRow[]> {
  if (question !== undefined && file === undefined) return [{ id: 'question', hunk: question }];
  if (question === undefined && file !== undefined) {
    return (await readRows(context, file, QueryRow)).map((row) => row.value);
  }
  throw new PrecedentError('invalid-input', 'Give either a question or --queries FILE.');
}

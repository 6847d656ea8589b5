import { hasCode, messageOf, PrecedentError, type DiffLine } from '@precedent/contracts';
import { z } from 'zod';
import type { ChangeReader } from '../change/change-reader.js';
import { rowsOf } from '../change/source-file.js';
import type { Toolbox } from '../model/conversation.js';
import { jsonSchemaOf, type ToolCall, type ToolResult, type ToolSpec } from '../model/model.js';
import { fence, showBlame, showMemory, showRows } from '../prompts/untrusted.js';
import type { Labels } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';

const CALLS_PER_ROUND = 8;
const READ_LINES = 500;
const RESULT_CHARS = 30_000;
const SEARCH_MATCHES = 40;
const IMPORTERS = 60;

interface Tool extends ToolSpec {
  run(input: unknown): Promise<string>;
}

const path = z.string().min(1).describe("From the repository's root");
const line = z.int().min(1);

/** All that a model can do: read the head commit and the team's memory. */
export class RepositoryTools implements Toolbox {
  /** The files that the model asked for, in full, so that findings in them can be grounded. */
  readonly filesRead = new Map<string, string[]>();
  readonly specs: readonly Tool[];

  constructor(
    private readonly reader: ChangeReader,
    memory: TeamMemory | undefined,
    labels: Labels,
  ) {
    this.specs = [
      tool(
        'read_file',
        `Reads a file as it is after the change, up to ${READ_LINES} lines at a time.`,
        z.object({ path, startLine: line.optional(), endLine: line.optional() }),
        (input) => this.read(input.path, input.startLine ?? 1, input.endLine ?? Infinity),
      ),
      tool(
        'search_code',
        'Finds exact text, not a pattern, in the repository: a definition, or its callers.',
        z.object({ text: z.string().min(1), within: z.string().describe('A folder or glob').optional() }),
        (input) => this.search(input.text, input.within),
      ),
      tool(
        'who_imports',
        'Lists the files that import this one, with the names that each takes. Ask again about one that re-exports.',
        z.object({ path }),
        (input) => this.importers(input.path.replace(/^\.\//, '')),
      ),
      tool(
        'blame',
        'Says which commit last changed these lines, and why.',
        z.object({ path, startLine: line, endLine: line }),
        async (input) => {
          const blame = await reader.blame(input.path, input.startLine, input.endLine);
          return fence({ blameOf: input.path }, showBlame(blame).slice(0, RESULT_CHARS).toWellFormed());
        },
      ),
      ...(memory ? [recallTool(memory, labels)] : []),
    ];
  }

  run(calls: readonly ToolCall[]): Promise<ToolResult[]> {
    return Promise.all(
      calls.map(async (call, index): Promise<ToolResult> => {
        const failure = (text: string): ToolResult => ({ callId: call.id, text, failed: true });
        const called = this.specs.find(({ name }) => name === call.name);
        if (!called) return failure(`The tools are ${this.specs.map(({ name }) => name).join(', ')}.`);
        if (index >= CALLS_PER_ROUND) return failure(`Make at most ${CALLS_PER_ROUND} calls at a time.`);
        try {
          return { callId: call.id, text: await called.run(call.input), failed: false };
        } catch (error) {
          const mistake = hasCode(error, 'invalid-input', 'not-found', 'too-large');
          return failure(mistake ? messageOf(error) : 'The tool is not available just now.');
        }
      }),
    );
  }

  private async read(asked: string, startLine: number, endLine: number): Promise<string> {
    const file = asked.replace(/^\.\//, '');
    const lines = this.filesRead.get(file) ?? (await this.reader.file(file));
    this.filesRead.set(file, lines);
    const rows: DiffLine[] = [];
    let chars = 0;
    for (const row of rowsOf([], lines).slice(startLine - 1, Math.min(endLine, startLine - 1 + READ_LINES))) {
      if (chars >= RESULT_CHARS) break;
      rows.push({ ...row, text: row.text.slice(0, RESULT_CHARS).toWellFormed() });
      chars += row.text.length;
    }
    return fence({ path: file, totalLines: lines.length }, showRows(rows));
  }

  private async importers(file: string): Promise<string> {
    const { importers, total } = await this.reader.importers(file, IMPORTERS);
    if (total === 0) return 'No import of it was found. Imports that are computed at run time are not known.';
    const found = importers.map(({ path, line, names, reExports }) => {
      const taken = names.join(', ').slice(0, 300) || 'the whole module';
      return `${path}${line === undefined ? '' : `:${line}`}| ${reExports ? 're-exports' : 'takes'} ${taken}`;
    });
    return fence({ importersOf: file, total }, found.join('\n').toWellFormed());
  }

  private async search(text: string, within: string | undefined): Promise<string> {
    const { matches, truncated } = await this.reader.search(text, within, SEARCH_MATCHES);
    if (matches.length === 0) return 'Nothing matches.';
    const found = matches.map((match) => `${match.path}:${match.line}| ${match.text.slice(0, 300)}`);
    return fence({ matches: truncated ? 'the first few' : 'all' }, found.join('\n').toWellFormed());
  }
}

function recallTool(memory: TeamMemory, labels: Labels): Tool {
  return tool(
    'recall',
    "Searches the team's memory for conventions, past discussions and rejected suggestions.",
    z.object({ question: z.string().min(1).max(2000) }),
    async ({ question }) => {
      const memories = await memory.ask(question);
      const shown = memories.map((found) => showMemory(labels.labelOf(found), found));
      return shown.join('\n\n') || 'The team has said nothing about that.';
    },
  );
}

function tool<T>(
  name: string,
  description: string,
  input: z.ZodType<T>,
  run: (input: T) => Promise<string>,
): Tool {
  return {
    name,
    description,
    schema: jsonSchemaOf(input),
    run: (raw) => {
      const parsed = input.safeParse(raw);
      if (!parsed.success) throw new PrecedentError('invalid-input', z.prettifyError(parsed.error));
      return run(parsed.data);
    },
  };
}

import { digest, hasCode, messageOf, PrecedentError, type DiffLine, type Lookup } from '@precedent/contracts';
import { digestOfFile } from '@precedent/source';
import { z } from 'zod';
import type { ChangeReader } from '../change/change-reader.js';
import { rowsOf } from '../change/source-file.js';
import type { Toolbox } from '../model/conversation.js';
import { jsonSchemaOf, type ToolCall, type ToolResult, type ToolSpec } from '../model/model.js';
import { fence, showBlame, showMemory, showRows } from '../prompts/untrusted.js';
import { memoryDigest, type Labels } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';

const CALLS_PER_ROUND = 8;
const READ_LINES = 500;
const RESULT_CHARS = 30_000;
const SEARCH_MATCHES = 40;
const IMPORTERS = 60;

interface Told {
  readonly text: string;
  /** What the text says, without what a rebase or a formatter changes. Undefined when the tool was down. */
  readonly gist: unknown;
  readonly failed?: boolean;
}

interface Tool extends ToolSpec {
  run(input: unknown): Promise<Told>;
}

const path = z.string().min(1).describe("From the repository's root");
const line = z.int().min(1);

/** All that a model can do: read the head commit and the team's memory. */
export class RepositoryTools implements Toolbox {
  /** The files that the model asked for, in full, so that findings in them can be grounded. */
  readonly filesRead = new Map<string, string[]>();
  /** Every call, so that the cache can tell when the answers no longer hold. */
  readonly lookups: Lookup[] = [];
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
          const text = fence({ blameOf: input.path }, showBlame(blame).slice(0, RESULT_CHARS).toWellFormed());
          return { text, gist: blame.map(({ summary }) => summary) };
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
        const { text, gist, failed = false } = await attempt(called, call.input);
        this.lookups.push({ tool: call.name, input: call.input, digest: digest([gist], 16) });
        return { callId: call.id, text, failed };
      }),
    );
  }

  /** The digest that a call would be recorded with now. Undefined when that cannot be told. */
  async replay(name: string, input: unknown): Promise<string | undefined> {
    const called = this.specs.find((spec) => spec.name === name);
    const gist = called && (await attempt(called, input)).gist;
    return gist === undefined ? undefined : digest([gist], 16);
  }

  private async read(asked: string, startLine: number, endLine: number): Promise<Told> {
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
    const text = fence({ path: file, totalLines: lines.length }, showRows(rows));
    return { text, gist: await digestOfFile(file, lines) };
  }

  private async importers(file: string): Promise<Told> {
    const { importers, total } = await this.reader.importers(file, IMPORTERS);
    const gist = [total, importers.map(({ path, names, reExports }) => [path, names, reExports])];
    if (total === 0)
      return {
        text: 'No import of it was found. Imports that are computed at run time are not known.',
        gist,
      };
    const found = importers.map(({ path, line, names, reExports }) => {
      const taken = names.join(', ').slice(0, 300) || 'the whole module';
      return `${path}${line === undefined ? '' : `:${line}`}| ${reExports ? 're-exports' : 'takes'} ${taken}`;
    });
    return { text: fence({ importersOf: file, total }, found.join('\n').toWellFormed()), gist };
  }

  private async search(text: string, within: string | undefined): Promise<Told> {
    const { matches, truncated } = await this.reader.search(text, within, SEARCH_MATCHES);
    const gist = [truncated, matches.map((match) => [match.path, match.text.trim()])];
    if (matches.length === 0) return { text: 'Nothing matches.', gist };
    const found = matches.map((match) => `${match.path}:${match.line}| ${match.text.slice(0, 300)}`);
    return {
      text: fence({ matches: truncated ? 'the first few' : 'all' }, found.join('\n').toWellFormed()),
      gist,
    };
  }
}

async function attempt(called: Tool, input: unknown): Promise<Told> {
  try {
    return await called.run(input);
  } catch (error) {
    return hasCode(error, 'invalid-input', 'not-found', 'too-large')
      ? { text: messageOf(error), gist: error.code, failed: true }
      : { text: 'The tool is not available just now.', gist: undefined, failed: true };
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
      return {
        text: shown.join('\n\n') || 'The team has said nothing about that.',
        gist: memories.map(memoryDigest).sort(),
      };
    },
  );
}

function tool<T>(
  name: string,
  description: string,
  input: z.ZodType<T>,
  run: (input: T) => Promise<Told>,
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

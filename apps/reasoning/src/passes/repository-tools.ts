import { digest, hasCode, messageOf, PrecedentError, type DiffLine, type Lookup } from '@precedent/contracts';
import { digestOfFile } from '@precedent/source';
import { z } from 'zod';
import type { ChangeReader } from '../change/change-reader.js';
import { rowsOf } from '../change/source-file.js';
import type { Toolbox } from '../model/conversation.js';
import { jsonSchemaOf, type ToolCall, type ToolResult, type ToolSpec } from '../model/model.js';
import { fence, showBlame, showMemory, showRows } from '../prompts/untrusted.js';
import { memoryDigest, type MemoryLabels } from '../recall/precedents.js';
import type { TeamMemory } from '../recall/team-memory.js';

const CALLS_PER_ROUND = 8;
const READ_LINES = 500;
const RESULT_CHARS = 30_000;
const SEARCH_MATCHES = 40;
const IMPORTERS = 60;

const NO_REPOSITORY =
  'This review has only the change, and cannot see the rest of the repository, which may well use or define what you seek.';
const NOT_RULED_OUT = 'What could not be seen is not ruled out.';

interface ToolAnswer {
  readonly text: string;
  /** What the cache compares: the text's content, without what a rebase or a formatter changes. Undefined when the tool was down. */
  readonly comparable: unknown;
  readonly failed?: boolean;
}

interface Tool extends ToolSpec {
  run(input: unknown): Promise<ToolAnswer>;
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
    labels: MemoryLabels,
  ) {
    const described = (use: string): string => (reader.hasRepository ? use : `${use} ${NO_REPOSITORY}`);
    this.specs = [
      tool(
        'read_file',
        described(`Reads a file as it is after the change, up to ${READ_LINES} lines at a time.`),
        z.object({ path, startLine: line.optional(), endLine: line.optional() }),
        (input) => this.read(input.path, input.startLine ?? 1, input.endLine ?? Infinity),
      ),
      tool(
        'search_code',
        described('Finds exact text, not a pattern, in the repository: a definition, or its callers.'),
        z.object({ text: z.string().min(1), within: z.string().describe('A folder or glob').optional() }),
        (input) => this.search(input.text, input.within),
      ),
      tool(
        'who_imports',
        described(
          'Lists the files that import this one, with the names that each takes. Ask again about one that re-exports.',
        ),
        z.object({ path }),
        (input) => this.importers(input.path.replace(/^\.\//, '')),
      ),
      tool(
        'blame',
        described(
          'Says which commit last changed these lines, and why. A line that it leaves out has no history that can be seen.',
        ),
        z.object({ path, startLine: line, endLine: line }),
        (input) => this.blame(input.path, input.startLine, input.endLine),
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
        const { text, comparable, failed = false } = await attempt(called, call.input);
        this.lookups.push({ tool: call.name, input: call.input, digest: digest([comparable], 16) });
        return { callId: call.id, text, failed };
      }),
    );
  }

  /** The digest that a call would be recorded with now. Undefined when that cannot be told. */
  async replay(name: string, input: unknown): Promise<string | undefined> {
    const called = this.specs.find((spec) => spec.name === name);
    const comparable = called && (await attempt(called, input)).comparable;
    return comparable === undefined ? undefined : digest([comparable], 16);
  }

  private async read(asked: string, startLine: number, endLine: number): Promise<ToolAnswer> {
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
    return { text, comparable: await digestOfFile(file, lines) };
  }

  private async blame(file: string, startLine: number, endLine: number): Promise<ToolAnswer> {
    const blame = await this.reader.blame(file, startLine, endLine);
    const comparable = blame.map(({ summary }) => summary);
    if (blame.length === 0) return { text: 'The history of these lines cannot be seen.', comparable };
    return {
      text: fence({ blameOf: file }, showBlame(blame).slice(0, RESULT_CHARS).toWellFormed()),
      comparable,
    };
  }

  private async importers(file: string): Promise<ToolAnswer> {
    if (!this.reader.hasRepository) return { text: NO_REPOSITORY, comparable: NO_REPOSITORY, failed: true };
    const { importers, total, unseen } = await this.reader.importers(file, IMPORTERS);
    const comparable = [
      total,
      importers.map(({ path, names, reExports }) => [path, names, reExports]),
      unseen,
    ];
    if (total === 0) {
      const none =
        unseen.length > 0
          ? 'It cannot be told whether anything imports it. Try search_code.'
          : 'No import of it was found. Imports that are computed at run time are not known.';
      return { text: withUnseen(none, unseen), comparable };
    }
    const found = importers.map(({ path, line, names, reExports }) => {
      const taken = names.join(', ').slice(0, 300) || 'the whole module';
      return `${path}${line === undefined ? '' : `:${line}`}| ${reExports ? 're-exports' : 'takes'} ${taken}`;
    });
    const counted = unseen.length > 0 ? { atLeast: total } : { total };
    return {
      text: withUnseen(fence({ importersOf: file, ...counted }, found.join('\n').toWellFormed()), unseen),
      comparable,
    };
  }

  private async search(text: string, within: string | undefined): Promise<ToolAnswer> {
    const { matches, truncated, unseen = [] } = await this.reader.search(text, within, SEARCH_MATCHES);
    const comparable = [truncated, matches.map((match) => [match.path, match.text.trim()]), unseen];
    if (matches.length === 0) {
      const query = `${JSON.stringify(text)}${within === undefined ? '' : ` in ${JSON.stringify(within)}`}`;
      const none =
        unseen.length > 0
          ? `The part that could be searched does not hold ${query}.`
          : `Nothing matches ${query}.`;
      return { text: withUnseen(none, unseen), comparable };
    }
    const found = matches.map((match) => `${match.path}:${match.line}| ${match.text.slice(0, 300)}`);
    const extent = unseen.length > 0 ? 'those that could be seen' : 'all';
    const listed = fence({ matches: truncated ? 'the first few' : extent }, found.join('\n').toWellFormed());
    return { text: withUnseen(listed, unseen), comparable };
  }
}

/** The sentences are fenced, since they name files. */
function withUnseen(answer: string, unseen: readonly string[]): string {
  if (unseen.length === 0) return answer;
  return [
    answer,
    fence({ is: 'what could not be seen' }, unseen.join('\n').toWellFormed()),
    NOT_RULED_OUT,
  ].join('\n');
}

async function attempt(called: Tool, input: unknown): Promise<ToolAnswer> {
  try {
    return await called.run(input);
  } catch (error) {
    return hasCode(error, 'invalid-input', 'not-found', 'too-large')
      ? { text: messageOf(error), comparable: error.code, failed: true }
      : { text: `The tool cannot see just now. ${NOT_RULED_OUT}`, comparable: undefined, failed: true };
  }
}

function recallTool(memory: TeamMemory, labels: MemoryLabels): Tool {
  return tool(
    'recall',
    "Searches the team's memory for conventions and past discussions.",
    z.object({ question: z.string().min(1).max(2000) }),
    async ({ question }) => {
      const memories = await memory.ask(question);
      const shown = memories.map((found) => showMemory(labels.labelOf(found), found));
      return {
        text: shown.join('\n\n') || 'The team has said nothing about that.',
        comparable: memories.map(memoryDigest).sort(),
      };
    },
  );
}

function tool<T>(
  name: string,
  description: string,
  input: z.ZodType<T>,
  run: (input: T) => Promise<ToolAnswer>,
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

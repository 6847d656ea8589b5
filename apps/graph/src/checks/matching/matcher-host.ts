// The program that `Matcher` starts. It imports only types from beside it, so Node can also run it as TypeScript.
import { Worker } from 'node:worker_threads';
import { parse, type SyntaxNode } from '@precedent/source/parser';
import type { Job, Match, Query, Reply } from './protocol.js';

const MAX_MATCHES = 20_000;
const MAX_CAPTURE = 120;

/** A runaway rule holds the main thread, which would then outlive a parent that was killed. */
const WATCHDOG = `setInterval(() => {
  if (process.ppid !== ${process.ppid}) process.kill(process.pid, 'SIGKILL');
}, 1000);`;

/** Settles once it is sent, since the next step may never end. */
function reply(message: Reply): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

/** As it is written, but on one line, since it may be shown as the code to write. */
function captured(node: SyntaxNode, name: string, source: string): string | undefined {
  const several = node.getMultipleMatches(name);
  const span = source.slice(several[0]?.range().start.index ?? 0, several.at(-1)?.range().end.index ?? 0);
  const text = (node.getMatch(name)?.text() ?? node.getTransformed(name) ?? span)
    .split('\n')
    .map((line) => line.trim())
    .join(' ');
  return text.length > MAX_CAPTURE ? `${text.slice(0, MAX_CAPTURE).toWellFormed()}…` : text || undefined;
}

function matchOf(node: SyntaxNode, { templates }: Query, source: string): Match {
  const { start, end } = node.range();
  const texts = templates.map((template) =>
    template.replace(/\$(\$\$)?([A-Z_][A-Z_\d]*)/g, (whole, several: string | undefined, name: string) => {
      return captured(node, name, source) ?? (several ? '' : whole);
    }),
  );
  const endsBefore = end.column === 0 && end.line > start.line;
  return { line: start.line + 1, endLine: endsBefore ? end.line : end.line + 1, texts };
}

function answer(root: SyntaxNode, query: Query, source: string): Reply {
  try {
    const nodes = root.findAll(query.config);
    if (nodes.length > MAX_MATCHES) return { kind: 'failed', message: `matched over ${MAX_MATCHES} places` };
    return { kind: 'found', matches: nodes.map((node) => matchOf(node, query, source)) };
  } catch (error) {
    return { kind: 'invalid', message: error instanceof Error ? error.message : String(error) };
  }
}

async function work({ language, text, queries }: Job): Promise<void> {
  const root = await parse(language, text);
  await reply({ kind: 'ready' });
  for (const query of queries) await reply(answer(root, query, text));
}

process.on('message', (job: Job) => {
  work(job).catch((error: unknown) =>
    reply({ kind: 'failed', message: `could not parse (${String(error)})` }),
  );
});
new Worker(WATCHDOG, { eval: true }).unref();
await reply({ kind: 'ready' });

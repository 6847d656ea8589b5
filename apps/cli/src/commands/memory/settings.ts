import {
  ConfigureScope,
  LIMITS,
  ListAuthorPatterns,
  PrecedentError,
  type ScopeSettings,
} from '@precedent/contracts';
import { decodeStrictly } from '@precedent/diff';
import { redact } from '@precedent/redaction';
import { printable } from '@precedent/report';
import type { Context } from '../../context.js';
import { nameOf, readInput } from '../../input/read-input.js';
import { oneLine } from '../../terminal.js';
import type { MemoryOptions } from './display.js';

export async function mission(
  context: Context,
  options: MemoryOptions & { file?: string; reset?: boolean },
): Promise<void> {
  const given = options.file === undefined ? undefined : await readMission(context, options.file);
  const settings = await context.inScope('memory mission', options, ({ bus, scope }) =>
    bus.request(ConfigureScope, { scope, mission: options.reset ? '' : given }),
  );
  if (options.format === 'json') context.terminal.json({ mission: settings.mission });
  else context.terminal.result(printable(settings.mission));
}

export async function visibility(
  context: Context,
  given: ScopeSettings['visibility'] | undefined,
  options: MemoryOptions,
): Promise<void> {
  await context.inScope('memory visibility', options, async ({ bus, scope }) => {
    const settings = await bus.request(ConfigureScope, { scope, visibility: given });
    context.terminal.show(
      options.format,
      { scope, visibility: settings.visibility },
      `${scope}: ${settings.visibility}`,
    );
  });
}

export async function people(
  context: Context,
  options: MemoryOptions & { optIn?: string; optOut?: string },
): Promise<void> {
  const { terminal } = context;
  await context.inScope('memory people', options, async ({ bus, scope }) => {
    const { optedIn } = await bus.request(ConfigureScope, {
      scope,
      optIn: options.optIn,
      optOut: options.optOut,
    });
    const patterns = await bus.request(ListAuthorPatterns, { scope });
    if (options.format === 'json') {
      terminal.json({ optedIn, patterns });
      return;
    }
    const lines = patterns.map(({ author, memory, pullRequests, expiresAt }) => {
      const numbers = pullRequests.map(({ pr }) => `#${pr}`).join(', ');
      return `${author}: ${memory.title} (${numbers}; expires ${expiresAt.slice(0, 10)})`;
    });
    if (lines.length === 0)
      lines.push("No lesson has come up in three of one author's recent pull requests.");
    terminal.result([...lines, `Opted in: ${optedIn.join(', ') || 'nobody'}.`].map(oneLine).join('\n'));
  });
}

async function readMission(context: Context, file: string): Promise<string> {
  const text = decodeStrictly(nameOf(file), await readInput(context, file, LIMITS.configBytes));
  if (!text?.trim())
    throw new PrecedentError(
      'invalid-input',
      `${nameOf(file)} holds no text. For the default mission, use --reset.`,
    );
  return (await redact(text.replace(/\r\n?/g, '\n'))).text;
}

import {
  GetMemory,
  hasCode,
  ListChecks,
  PATIENTLY,
  PrecedentError,
  SetCheck,
  SwitchCheck,
  TestCheck,
  ValidateChecks,
  type Check,
  type Memory,
  type OutputOf,
  type Survey,
} from '@precedent/contracts';
import type { Command } from 'commander';
import type { Context, Place } from '../../context.js';
import { EXIT, type ExitStatus } from '../../exit-status.js';
import { examples, formatOption, withScope } from '../../options.js';
import { oneLine } from '../../terminal.js';
import { readCheck } from './check-source.js';
import { memoryPage, type MemoryOptions } from './display.js';

type Revised = OutputOf<typeof SetCheck>;
type Options = MemoryOptions & { readonly why?: string; readonly path?: string };

export const CHECK_HELP = "ast-grep's YAML in a file (- is stdin) or inline, or a pattern";

export function addCheckCommands(memory: Command, context: Context): void {
  const check = memory
    .command('check')
    .alias('checks')
    .description('read, write, test and switch the checks that enforce lessons')
    .addHelpText(
      'after',
      examples(
        ["precedent memory check test 'eval($$$)'", 'see what a pattern matches here'],
        ['precedent memory add "No eval." --check no-eval.yml', 'teach a rule with its check'],
        ['precedent memory check disable ID', 'turn a check off, and keep its lesson'],
      ),
    );
  const command = (usage: string, description: string, isDefault = false): Command =>
    withScope(check.command(usage, { isDefault }).description(description)).addOption(formatOption());
  const revision = (usage: string, description: string): Command =>
    command(usage, description).option('--why <text>', "for the memory's history");

  command('list', 'list the checks of the lessons in force', true).action(list.bind(null, context));
  command('show <id>', 'print a check, with its lesson and history').action(show.bind(null, context));
  command('test <check>', `show what a check matches in the repository: a memory's id, ${CHECK_HELP}`)
    .option('--path <path>', "only this file, folder or glob (default: the lesson's)")
    .action(context.withStatus(test));
  revision('set <id> <check>', `give a lesson a check: ${CHECK_HELP}`).action(set.bind(null, context));
  revision('disable <id>', 'turn a check off').action(turn.bind(null, context, false));
  revision('enable <id>', 'turn a check on, even one that was refused').action(
    turn.bind(null, context, true),
  );
}

/** Fails on a mistake, before anything is stored. */
export async function validate({ bus }: Place, rule: string): Promise<void> {
  const [problem] = (await bus.request(ValidateChecks, { rules: [rule] })).problems;
  if (problem) throw new PrecedentError('invalid-input', problem);
}

export async function attach(place: Place, id: string, rule: string, why?: string): Promise<Revised> {
  const { bus, scope, by } = place;
  return withWarnings(place, await bus.request(SetCheck, { scope, id, rule, by, why }));
}

async function withWarnings({ bus, scope, code }: Place, revised: Revised): Promise<Revised> {
  const { id, check, path } = revised.memory;
  if (check?.status !== 'active') return revised;
  const warnings = await bus.request(TestCheck, { scope, code, rule: check.rule, path }, PATIENTLY).then(
    (found) => [
      ...found.problems,
      ...(isQuiet(found) ? [] : [`${summaryOf(found)} To see more: precedent memory check test ${id}`]),
    ],
    (error: unknown) => {
      if (!hasCode(error, 'unavailable')) throw error;
      return [`The check is active, but was not tried for noise. ${error.message}`];
    },
  );
  return { ...revised, notices: [...revised.notices, ...warnings] };
}

async function list(context: Context, options: Options): Promise<void> {
  const { terminal } = context;
  await context.inScope('memory check list', options, async ({ bus, scope }) => {
    const { lessons } = await bus.request(ListChecks, { scope });
    const lines = lessons.flatMap(({ id, check, title, scope: owner }) => [
      `${terminal.style('dim', id)}  ${check.status.padEnd(8)}  ${oneLine(owner === scope ? title : `${title} (from ${owner})`)}`,
      ...(check.status === 'active' ? [] : [terminal.style('dim', `  ${oneLine(check.reason)}`)]),
    ]);
    if (options.format === 'json') terminal.json(lessons);
    else if (lines.length > 0) terminal.result(lines.join('\n'));
    else terminal.notices([`${scope} has no checks. Try: precedent memory add RULE --check FILE`]);
  });
}

async function show(context: Context, id: string, options: Options): Promise<void> {
  const lesson = await context.inScope('memory check show', options, (place) => checked(place, id));
  if (options.format === 'json') context.terminal.json(lesson);
  else context.terminal.result(memoryPage(context.terminal, lesson));
}

async function test(context: Context, given: string, options: Options): Promise<ExitStatus> {
  const found = await context.inScope('memory check test', options, async (place) => {
    const lesson = await checked(place, given).catch((error: unknown) => {
      if (hasCode(error, 'not-found') && !/^[lmr]-[\da-f]{16}$/.test(given)) return undefined;
      throw error;
    });
    const rule = lesson?.check.rule ?? (await readCheck(context, given));
    const { bus, scope, code } = place;
    return bus.request(TestCheck, { scope, code, rule, path: options.path ?? lesson?.path }, PATIENTLY);
  });
  const { terminal } = context;
  const lines = found.matches.map(({ path, line, text }) => oneLine(`${path}:${line}: ${text}`));
  const more = found.count > lines.length ? [`… and ${found.count - lines.length} more.`] : [];
  terminal.notices(found.problems);
  if (options.format === 'json') terminal.json(found);
  else terminal.result([...lines, ...more, summaryOf(found)].join('\n'));
  return found.problems.length > 0 ? EXIT.partial : EXIT.complete;
}

async function set(context: Context, id: string, given: string, options: Options): Promise<void> {
  const rule = await readCheck(context, given);
  report(
    context,
    options,
    await context.inScope('memory check set', options, (place) => attach(place, id, rule, options.why)),
  );
}

async function turn(context: Context, on: boolean, id: string, options: Options): Promise<void> {
  const revised = await context.inScope('memory check switch', options, async (place) => {
    const { bus, scope, by } = place;
    return withWarnings(place, await bus.request(SwitchCheck, { scope, id, on, by, why: options.why }));
  });
  report(context, options, revised);
}

/** A lesson of the scope's own, or one that is shared with it. */
async function checked({ bus, scope }: Place, id: string): Promise<Memory & { check: Check }> {
  const listed = (await bus.request(ListChecks, { scope })).lessons.find((lesson) => lesson.id === id);
  const { check, ...lesson } = listed ?? (await bus.request(GetMemory, { scope, id }));
  if (check) return { ...lesson, check };
  throw new PrecedentError(
    'invalid-input',
    `${lesson.id} has no check. To write one: precedent memory check set ${lesson.id} FILE`,
  );
}

function report({ terminal }: Context, { format }: Options, { memory, outcome, notices }: Revised): void {
  terminal.notices(notices);
  const state = `${outcome === 'unchanged' ? 'already' : 'now'} ${memory.check?.status ?? 'gone'}`;
  terminal.show(format, { ...memory, outcome }, `The check of ${memory.id} is ${state}.`);
}

function isQuiet({ count, allowed, covered }: Survey): boolean {
  return covered > 0 && count <= allowed;
}

function summaryOf({ count, files, covered, allowed }: Survey): string {
  if (covered === 0) return 'No committed file is in the language and path of this check.';
  const searched = `Matches: ${count}. Files searched: ${files}${files < covered ? ` of ${covered}` : ''}.`;
  return count > allowed
    ? `${searched} The check is noisy: a quiet one would match at most ${allowed}.`
    : searched;
}

import {
  AddMemory,
  ApproveLesson,
  DismissLesson,
  EditMemory,
  ForgetMemory,
  ForgetPerson,
  GetMemory,
  PrecedentError,
  RestoreMemory,
  RetireMemory,
  ShareMemory,
  type LessonKind,
  type OutputOf,
} from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Context, Place } from '../../context.js';
import { readCheck } from './check-source.js';
import { attach, validate } from './checks.js';
import type { MemoryOptions } from './display.js';
import { distilIfPossible, type ModelOptions } from './distil.js';

interface Words {
  readonly text?: string;
  readonly title?: string;
  readonly reason?: string;
  readonly path?: string;
}

interface AddOptions extends MemoryOptions, ModelOptions, Words {
  readonly kind?: LessonKind;
  readonly url?: string;
  readonly supersedes?: string;
  readonly check?: string;
}

interface ReviseOptions extends MemoryOptions, Words {
  readonly why?: string;
  readonly undo?: boolean;
}

const OUTCOMES = { added: 'Added', updated: 'Updated', unchanged: 'Already known as' };

export async function add(context: Context, rule: string, options: AddOptions): Promise<void> {
  const { kind, title, reason, path, url, supersedes } = options;
  const { text, secrets } = await redact(rule);
  context.terminal.notices(secrets.map((secret) => `A secret was left out: ${secret.kind}.`));
  const check = options.check === undefined ? undefined : await readCheck(context, options.check);
  if (check && kind === 'rejection')
    throw new PrecedentError('invalid-input', 'A rejection cannot have a check.');
  const added = await context.inScope('memory add', options, async (place) => {
    const { bus, scope, by } = place;
    if (check) await validate(place, check);
    const stored = await bus.request(AddMemory, {
      scope,
      kind,
      text,
      title,
      reason,
      path,
      url,
      supersedes,
      by,
    });
    const checked = check ? await attach(place, stored.memory.id, check) : undefined;
    // One rule is no reason to pay for a whole backlog.
    await distilIfPossible(context, place, { ...options, only: stored.memory.id });
    if (!checked)
      return { ...stored, notices: [...stored.notices, ...(await refusalOf(place, stored.memory.id))] };
    const outcome = stored.outcome === 'unchanged' ? checked.outcome : stored.outcome;
    return { memory: checked.memory, outcome, notices: [...stored.notices, ...checked.notices] };
  });
  report(context, options, added, OUTCOMES[added.outcome]);
}

/** Says why, if the check that a model wrote for a lesson failed its tests. */
async function refusalOf({ bus, scope }: Place, id: string): Promise<string[]> {
  const { check } = await bus.request(GetMemory, { scope, id });
  return check?.status === 'refused'
    ? [
        `The rule is in force, but its check was refused. ${check.reason} See: precedent memory check show ${id}`,
      ]
    : [];
}

export async function edit(context: Context, id: string, options: ReviseOptions): Promise<void> {
  const { text, title, reason, path, why } = options;
  if ((text ?? title ?? reason ?? path) === undefined) {
    throw new PrecedentError('invalid-input', 'Give --text, --title, --reason or --path.');
  }
  const edited = await context.inScope('memory edit', options, ({ bus, scope, by }) =>
    bus.request(EditMemory, { scope, id, text, title, reason, path, by, why }),
  );
  report(context, options, edited, edited.outcome === 'unchanged' ? 'Nothing changed in' : 'Edited');
}

export async function retire(context: Context, id: string, options: ReviseOptions): Promise<void> {
  const revised = await context.inScope('memory retire', options, ({ bus, scope, by }) =>
    bus.request(RetireMemory, { scope, id, by, why: options.why }),
  );
  report(
    context,
    options,
    revised,
    revised.outcome === 'unchanged' ? `Already ${revised.memory.status}:` : 'Retired',
  );
}

export async function restore(context: Context, id: string, options: ReviseOptions): Promise<void> {
  const revised = await context.inScope('memory restore', options, ({ bus, scope, by }) =>
    bus.request(RestoreMemory, { scope, id, by, why: options.why }),
  );
  report(context, options, revised, revised.outcome === 'unchanged' ? 'Already active:' : 'Restored');
}

export async function approve(context: Context, id: string, options: ReviseOptions): Promise<void> {
  const revised = await context.inScope('memory approve', options, ({ bus, scope, by }) =>
    bus.request(ApproveLesson, { scope, id, by, why: options.why }),
  );
  report(context, options, revised, revised.outcome === 'unchanged' ? 'Already active:' : 'Approved');
}

export async function dismiss(context: Context, id: string, options: ReviseOptions): Promise<void> {
  const revised = await context.inScope('memory dismiss', options, ({ bus, scope, by }) =>
    bus.request(DismissLesson, { scope, id, by, why: options.why }),
  );
  report(context, options, revised, revised.outcome === 'unchanged' ? 'Already dismissed:' : 'Dismissed');
}

export async function share(context: Context, id: string, options: ReviseOptions): Promise<void> {
  const revised = await context.inScope('memory share', options, ({ bus, scope, by }) =>
    bus.request(ShareMemory, { scope, id, shared: !options.undo, by, why: options.why }),
  );
  report(context, options, revised, options.undo ? 'Stopped sharing' : 'Shared');
}

export async function forget(
  context: Context,
  id: string | undefined,
  options: MemoryOptions & { person?: string },
): Promise<void> {
  const { terminal } = context;
  const { person, format } = options;
  if (person !== undefined && id === undefined) {
    const counts = await context.inScope('memory forget', options, ({ bus, by }) =>
      bus.request(ForgetPerson, { person, by }),
    );
    terminal.show(
      format,
      counts,
      `Memories in all scopes: ${counts.forgotten} deleted, ${counts.changed} cleared of that person.`,
    );
    return;
  }
  if (id === undefined || person !== undefined)
    throw new PrecedentError('invalid-input', 'Give either an id or --person NAME.');

  const memory = await context.inScope('memory forget', options, ({ bus, scope, by }) =>
    bus.request(ForgetMemory, { scope, id, by }),
  );
  const { title, alsoForgotten, evidence } = memory;
  const sources = evidence.flatMap(({ memoryId }) => memoryId ?? []);
  if (alsoForgotten.length > 0)
    terminal.notices([`These held its words, and went with it: ${alsoForgotten.join(', ')}.`]);
  if (sources.length > 0)
    terminal.notices([`Its sources remain, and can be forgotten too: ${sources.join(', ')}.`]);
  terminal.show(format, memory, `Forgot "${title}".`);
}

function report(
  context: Context,
  { format }: MemoryOptions,
  revised: OutputOf<typeof AddMemory>,
  done: string,
): void {
  const { memory, outcome, notices } = revised;
  context.terminal.notices(notices);
  context.terminal.show(format, { ...memory, outcome }, `${done} ${memory.id} in ${memory.scope}.`);
}

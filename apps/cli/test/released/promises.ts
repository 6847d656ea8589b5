import { ROUTES } from '@precedent/api';
import { DeadLetter } from '@precedent/bus';
import { SETTING_NAMES } from '@precedent/config';
import { SUBJECTS } from '@precedent/contracts';
import { accepted, given, type Shape } from './shapes.js';

/** Deeper down, answers hold reviews and memories, which are checked whole as records. */
const ANSWER_DEPTH = 2;

export const formatOf = (kind) => (kind.migrations?.length ?? 0) + 1;

/** What stored data and other people's programs rely on. */
export function promisesOf(kinds, program): Shape {
  const exchange = (name, { input, output }) => [
    accepted(name, input),
    output && given(`${name} answer`, output, ANSWER_DEPTH),
  ];
  return Object.assign(
    {},
    ...kinds.map((kind) => accepted(`record ${kind.name} ${formatOf(kind)}`, kind.schema)),
    ...SUBJECTS.filter(({ kind }) => kind === 'event').map(({ name, input }) => accepted(name, input)),
    accepted('dead letter', DeadLetter),
    ...Object.entries(ROUTES).flatMap(([key, route]) => exchange(key, route)),
    ...commandsOf(program),
    { settings: SETTING_NAMES.toSorted().map((name) => `+${name}`) },
  );
}

function commandsOf(command, above: string[] = []): Shape[] {
  const names = [...above, command.name()];
  const entry = (name, isRequired, facts) => ({
    [`${names.join(' ')} .${name}`]: [
      ...(isRequired ? ['!required'] : []),
      ...facts.map((fact) => `+${fact}`),
    ],
  });
  const choices = ({ argChoices = [] }) => argChoices.map((choice) => `=${choice}`);
  return [
    { [`${names.join(' ')} `]: command.aliases().map((alias) => `+${alias}`) },
    ...command.registeredArguments.map((argument, at) => entry(at + 1, argument.required, choices(argument))),
    ...command.options.map((option) =>
      entry(
        option.long,
        option.mandatory,
        [option.short ?? [], option.required ? 'value' : 'flag', choices(option)].flat(),
      ),
    ),
    ...command.commands.flatMap((child) => commandsOf(child, names)),
  ];
}

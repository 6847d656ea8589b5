import { InvalidArgumentError, Option, type Command } from 'commander';

export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(['text', 'json', ...others])
    .default('text');
}

export function withScope(command: Command): Command {
  return command
    .option('--repo <dir>', 'the repository (default: the one around the working directory)')
    .option('--scope <name>', "whose memory to use (default: the repository's own)");
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function examples(...lines: [command: string, purpose: string][]): string {
  const width = Math.max(...lines.map(([command]) => command.length));
  return `\nExamples:\n${lines.map(([command, purpose]) => `  ${command.padEnd(width)}  # ${purpose}`).join('\n')}`;
}

export function budgetOption(): Option {
  return new Option('--budget <dollars>', 'the most to spend on distilling (default: 5)').argParser(
    (text) => {
      const dollars = Number(text.replace(/^\$/, ''));
      if (Number.isFinite(dollars) && dollars > 0) return dollars;
      throw new InvalidArgumentError('It must be an amount above 0.');
    },
  );
}

/** For a command that stores something, and then has a model distil it if one is configured. */
export function withModel(command: Command): Command {
  return command
    .option('--no-model', 'only store it; "memory distil" does the rest later')
    .addOption(budgetOption());
}

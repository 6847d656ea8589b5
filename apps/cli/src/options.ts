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

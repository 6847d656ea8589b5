// A CI runner reads a job's output and obeys the commands that it finds there. Output quotes the change, so each
// such command is broken at one character. This is done everywhere, since a container in a job cannot tell where it is.

/** A runner trims a line before it reads it, and some drop colours too. */
const LINE_START = String.raw`^(?:[^\S\r\n]|\x85|\x1b\[[\d;]*m)*`;
const GITHUB_WORDS = 'debug|echo|endgroup|error|group|notice|warning';

/** Each matches only the character to break. */
const COMMANDS = [
  // GitHub, Gitea and Forgejo. A name in code, such as `::std::move`, is no command and is left alone.
  String.raw`:(?<=${LINE_START}:)(?=:(?:(?:${GITHUB_WORDS})\b|\w+-.*::|\w+::(?!\S)|\{))`,
  // Anywhere in a line: GitHub's `##[`, Azure's `##vso[`, `##teamcity[` and `##octopus[`.
  String.raw`\[(?<=##[a-z]*\[)`,
  // GitLab's sections and Travis's folds.
  String.raw`:(?<=section_(?:start|end):)(?=\d)`,
  String.raw`:(?<=travis_(?:fold|time):)`,
  // Buildkite's groups.
  String.raw`^(?=(?:---|\+\+\+|~~~|\^\^\^) ).`,
];
const COMMAND = new RegExp(COMMANDS.join('|'), 'gim');

/** Puts a backslash into each command. Markdown does not show it, except in code. */
export function escapeCiCommands(text: string): string {
  return text.replace(COMMAND, '\\$&');
}

/** A command can lie only inside a string, where JSON has another spelling for the same value. */
export function escapeCiCommandsInJson(json: string): string {
  return json.replace(COMMAND, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

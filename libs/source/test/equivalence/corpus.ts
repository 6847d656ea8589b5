import { spawnSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';

export interface Sample {
  path: string;
  source: string;
}

const OWN = fileURLToPath(new URL('../../../..', import.meta.url));

/** What a program prints, or undefined where it is not installed or fails. */
function output(program: string, args: string[], input?: string): string | undefined {
  const { status, stdout } = spawnSync(program, args, { input, encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

function under(folder: string | undefined, pattern: string, maxChars: number): Sample[] {
  return (folder ? globSync(pattern, { cwd: folder.trim() }) : [])
    .filter((path) => !/node_modules|\.d\.ts$/.test(path))
    .sort()
    .map((path) => ({ path, source: readFileSync(join(folder.trim(), path), 'utf8') }))
    .filter(({ source }) => source.length > 1500 && source.length < maxChars && !source.includes('\r'));
}

/** This repository, and the libraries of Python and Go where they are installed. Or else the folder that is named. */
export function corpora(folder: string | undefined): Sample[][] {
  const found = folder
    ? ['{ts,tsx}', 'py', 'go'].map((extension) => under(folder, `**/*.${extension}`, 60_000))
    : [
        under(OWN, 'libs/{diff,change,bus,records,report,redaction}/src/**/*.ts', 8000),
        under(
          output('python3', ['-c', 'import os; print(os.path.dirname(os.__file__))']),
          '{.,json,email}/*.py',
          9000,
        ),
        under(output('go', ['env', 'GOROOT']), 'src/{container/*,path,text/*,encoding/*}/*.go', 9000),
      ];
  return found.filter(({ length }) => length > 0);
}

/** Go is nearly always as gofmt leaves it, so it is first given other spacing, which gofmt then has to mend. */
export function unformatted({ path, source }: Sample): string {
  if (!path.endsWith('.go')) return source;
  const isRaw = (at) => source.slice(0, at).split('`').length % 2 === 0;
  return source.replace(/^\t+|(?<=^\t+[\w, ]+) := /gm, (text, at) =>
    isRaw(at) ? text : text.replaceAll('\t', '  ').replace(' := ', ':='),
  );
}

/** What prettier, gofmt or black makes of the `unformatted` text. Where the last two cannot run, the spacing still differs. */
export async function restyled({ path, source }: Sample): Promise<string> {
  if (path.endsWith('.py')) {
    return (
      output('black', ['--quiet', '--fast', '-'], source) ??
      source.replace(/^( *[\w.]+) = /gm, (line, name, at) =>
        isInLongString(source, at) ? line : `${name}  =  `,
      )
    );
  }
  if (path.endsWith('.go')) return output('gofmt', [], unformatted({ path, source })) ?? source;
  const style = {
    semi: !source.includes(';\n'),
    useTabs: true,
    trailingComma: 'none',
  };
  return format(source, {
    filepath: path,
    ...style,
    arrowParens: 'avoid',
    embeddedLanguageFormatting: 'off',
  });
}

function isInLongString(source: string, at: number): boolean {
  return source.slice(0, at).split(/"""|'''/).length % 2 === 0;
}

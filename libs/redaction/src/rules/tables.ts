import type { FileTraits } from '../file-traits.js';
import { matchAt, skip } from '../lines.js';
import type { Secret } from '../secret.js';
import { secretIn } from '../values/judge.js';
import { kindOf, roleOf } from '../values/names.js';
import { readQuoted, type Value } from '../values/read-value.js';

const INSERT = /\)\s{0,40}VALUES(?<=\(([^()]{1,1000})\)\s*VALUES)/gi;
const ROW_OPENING = /\s{0,80},?\s{0,80}\(/y;
const SQL_CELL = /(?:[^,()']|\([^()]{0,200}\)){0,400}/y;
/** The heading of a Markdown table, and its rows. */
const MARKDOWN = /^\|.*\n\|[ :|-]+\r?(?:\n\|.*)+/gm;

/** Values in a column that is named for a secret: in SQL's `INSERT`, a CSV file or a Markdown table. */
export function findColumnSecrets(text: string, { path }: FileTraits): Secret[] {
  const inserted = [...text.matchAll(INSERT)].flatMap(({ 0: heading, 1: columns = '', index }) =>
    inColumns(columns.split(','), sqlRows(text, index + heading.length)),
  );
  const tables = /\.[ct]sv$/i.test(path)
    ? [cellsOf(text, 0, /[,;\t]/)]
    : [...text.matchAll(MARKDOWN)].map(({ 0: table, index }) => cellsOf(table, index, /\|/));
  return [
    ...inserted,
    ...tables.flatMap(([heading = [], ...rows]) =>
      inColumns(
        heading.map((cell) => cell.text),
        rows,
      ),
    ),
  ];
}

function inColumns(names: readonly string[], rows: Iterable<(Value | undefined)[]>): Secret[] {
  // A heading of many words is a sentence.
  const roles = names.map((name) => (name.length <= 40 ? roleOf(name) : undefined));
  if (roles.every((role) => role === undefined)) return [];
  return [...rows].flatMap((row) =>
    row.flatMap((cell, column) => {
      const role = roles[column];
      return role && !cell?.text.includes(' ')
        ? secretIn(cell, role, 'direct', kindOf(names[column] ?? ''))
        : [];
    }),
  );
}

function* sqlRows(text: string, from: number): Generator<(Value | undefined)[]> {
  for (let at = from; matchAt(ROW_OPENING, text, at); at++) {
    const row: (Value | undefined)[] = [];
    at = skip(ROW_OPENING, text, at) - 1;
    do {
      const start = skip(/\s{0,80}/y, text, at + 1);
      const cell = readQuoted(text, start);
      row.push(cell);
      at = skip(SQL_CELL, text, cell?.next ?? start);
    } while (text.charAt(at) === ',');
    yield row;
  }
}

function cellsOf(table: string, offset: number, delimiter: RegExp): Value[][] {
  let at = offset;
  return table.split('\n').map((line) =>
    line.split(delimiter).map((cell) => {
      const text = cell.trim().replace(/^["`]|["`]$/g, '');
      const start = at + cell.indexOf(text);
      at += cell.length + 1;
      return { text, start, next: start + text.length };
    }),
  );
}

import { existsSync } from 'node:fs';
import { LIMITS, PrecedentError } from '@precedent/contracts';
import { decodeStrictly } from '@precedent/diff';
import { redact } from '@precedent/redaction';
import type { Context } from '../../context.js';
import { nameOf, readInput } from '../../input/read-input.js';

const YAML =
  /^(---|[\s{]*["']?(id|language|rules?|message|severity|utils|pattern|kind|regex|all|any)["']?\s*:(\s|$|["{[]))/m;
const FILE_NAME = /\.(ya?ml|json|txt)$|^[\w./~-]+$/i;

/** The YAML that an argument gives: a file's, standard input's, its own, or that of a bare pattern. */
export async function readCheck(context: Context, given: string): Promise<string> {
  const isFile = given === '-' || (given !== '' && existsSync(context.resolve(given)));
  if (!isFile && !YAML.test(given) && (FILE_NAME.test(given) || !/[$()[\]{}=;]/.test(given))) {
    const message = `There is no file ${JSON.stringify(given)}. If that is code to match, write 'pattern: ${given}'.`;
    throw new PrecedentError('invalid-input', message);
  }
  const text = isFile
    ? decodeStrictly(nameOf(given), await readInput(context, given, LIMITS.checkBytes))
    : given;
  if (!text?.trim()) throw new PrecedentError('invalid-input', 'The check is empty, or is not text.');
  const isYaml = YAML.test(text) || (isFile && /\.(ya?ml|json)$/i.test(given));
  return (await redact(isYaml ? text : `pattern: ${JSON.stringify(text.trim())}`)).text;
}

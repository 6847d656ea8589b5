import { outline } from '../src/index.js';

/** Each definition as `kind symbol start-end`. The text's first line break is not a line. */
export async function outlined(path: string, text: string): Promise<string[]> {
  const definitions = await outline(path, text.replace(/^\n/, '').split('\n'));
  return definitions.map(
    ({ kind, symbol, startLine, endLine }) => `${kind} ${symbol} ${startLine}-${endLine}`,
  );
}

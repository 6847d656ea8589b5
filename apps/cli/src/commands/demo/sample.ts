import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SAMPLE_SCOPE = 'sample/orders';

const SAMPLE = fileURLToPath(new URL('../../../sample', import.meta.url));

export function sampleText(...path: string[]): Promise<string> {
  return readFile(join(SAMPLE, ...path), 'utf8');
}

/** Every file under one of the sample's folders, in order of name. */
export async function sampleFiles(folder: string): Promise<{ name: string; text: string }[]> {
  const root = join(SAMPLE, folder);
  const names = (await readdir(root, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .sort();
  return Promise.all(names.map(async (name) => ({ name, text: await sampleText(folder, name) })));
}

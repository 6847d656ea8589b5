import { writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { tempDir } from '../temp-dir.js';
import { TestProcess } from '../test-process.js';

/** Runs TypeScript in a process of its own. It can import any of the workspace's packages, from source. */
export function runScript(source: string, env: Readonly<Record<string, string>> = {}): TestProcess {
  const script = join(tempDir(), 'script.mts');
  writeFileSync(script, source);
  const loader = new URL(`source-loader${extname(import.meta.url)}`, import.meta.url).href;
  const flags = ['--conditions=@precedent/source', '--import', loader];
  return new TestProcess(process.execPath, [...flags, script], {
    DOCKER_HOST: process.env.DOCKER_HOST ?? '',
    ...env,
  });
}

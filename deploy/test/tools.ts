import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { recordSkip } from '@precedent/testing';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

const FOLDERS = [join(ROOT, '.deploy-tools/bin'), ...process.env.PATH.split(delimiter), '/usr/sbin'];

export const pathOf = (program) => FOLDERS.map((folder) => join(folder, program)).find(existsSync);

/** A `describe` that needs programs, and is skipped and named like one that lacks a server. */
export function describeWith(programs, name, suite) {
  const missing = programs.filter((program) => !pathOf(program));
  if (missing.length > 0) recordSkip(name, `no ${missing.join(' or ')} (run .ci/tools)`, process.env);
  (missing.length > 0 ? describe.skip : describe)(name, suite);
}

/** Gives what it printed, or fails with its complaint. It sees none of the developer's settings or clusters. */
export function run(program, args, { input = '', env = {} } = {}) {
  return new Promise<string>((resolve, reject) => {
    const options = { env: { PATH: process.env.PATH, KUBECONFIG: '/dev/null', ...env }, maxBuffer: 1e8 };
    const child = execFile(pathOf(program), args, options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr || error.message)) : resolve(stdout),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

// Runs the Dockerfile's steps on a clean clone of HEAD, with a folder for each stage, then the suite that starts
// every service on the result. It takes minutes. This machine's Node, git and tini stand in for the base image's.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, matchesGlob, relative, resolve } from 'node:path';
import { instructionsOf } from './dockerfile.js';

const checkout = resolve(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'precedent-image-'));
const context = join(scratch, 'context');
const run = (command, args, options) => execFileSync(command, args, { stdio: 'inherit', ...options });

/** The last rule that names the path, or a folder above it, decides. */
function isInContext(path, rules) {
  const names = (glob, at) =>
    at !== '.' && (matchesGlob(at.replace(/^\./, '_'), glob.replace(/^\./, '_')) || names(glob, dirname(at)));
  const leadsToException = rules.some((rule) => rule.startsWith(`!${path}/`));
  const rule = rules.findLast((one) => names(one.replace(/^!/, ''), path));
  return path === '' || leadsToException || !rule || rule.startsWith('!');
}

function build() {
  const rules = readFileSync(join(context, '.dockerignore'), 'utf8').match(/^[^#\n].*/gm);
  let root;
  let workdir;
  for (const { verb, flags, text } of instructionsOf(join(context, 'Dockerfile'))) {
    console.log(`> ${verb} ${text}`);
    const words = text.split(/\s+/);
    if (verb === 'FROM') [root, workdir] = [join(scratch, words[2] ?? 'image'), '/'];
    else if (verb === 'WORKDIR')
      mkdirSync(join(root, (workdir = resolve(workdir, text))), { recursive: true });
    else if (verb === 'RUN' && text.startsWith('apt-get'))
      console.log('  Not run: it would change this machine.');
    else if (verb === 'RUN') run('sh', ['-c', text], { cwd: join(root, workdir) });
    else if (verb === 'COPY') {
      cpSync(join(scratch, flags.from ?? 'context', words[0]), join(root, resolve(workdir, words[1])), {
        recursive: true,
        verbatimSymlinks: true,
        filter: (path) => flags.from !== undefined || isInContext(relative(context, path), rules),
      });
    } else if (!['ENV', 'USER', 'EXPOSE', 'HEALTHCHECK', 'ENTRYPOINT', 'CMD'].includes(verb)) {
      throw new Error(`This script cannot run ${verb}. Teach it to.`);
    }
  }
  return join(root, workdir);
}

try {
  // The image's user must be able to enter it.
  chmodSync(scratch, 0o755);
  run('git', ['clone', '--quiet', checkout, context]);
  const app = build();
  run('du', ['-sm', app]);
  run(process.execPath, ['--experimental-vm-modules', '../node_modules/jest/bin/jest.js', '-i', 'running'], {
    cwd: join(checkout, 'deploy'),
    env: { ...process.env, PRECEDENT_TEST_IMAGE_APP: app, PRECEDENT_TEST_REQUIRE_SERVERS: '1' },
  });
} finally {
  if (process.argv.includes('--keep')) console.log(`Kept ${scratch}`);
  else rmSync(scratch, { recursive: true, force: true });
}

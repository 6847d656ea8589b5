// `./precedent review --no-model` as a whole process, launcher included.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { assertComplete, inherited } from './precedent.js';

const LAUNCHER = fileURLToPath(new URL('../../../precedent', import.meta.url));
const SAMPLE_MS = 20;

/** Notes the peak of a process and of each Node process under it. Needs Linux's /proc. */
function notePeaks(pid, peaks, parentCommand) {
  try {
    const read = (file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
    const command = read('cmdline');
    // Until it runs a program of its own, a child shows its parent's memory.
    if (command === parentCommand || !/^[^\0]*node\0/.test(command)) return;
    peaks.set(pid, Number(/VmHWM:\s+(\d+)/.exec(read('status'))[1]) / 1024);
    for (const child of read(`task/${pid}/children`).match(/\d+/g) ?? []) notePeaks(child, peaks, command);
  } catch {
    // It has ended.
  }
}

async function run({ copy, commandHome }) {
  const args = ['review', '--no-model', '--base', 'main', '--format', 'json'];
  const env = { ...inherited(), PRECEDENT_HOME: commandHome };
  const [start, peaks] = [performance.now(), new Map()];
  const child = spawn(LAUNCHER, args, { cwd: copy.dir, env });
  using sampling = new DisposableStack();
  sampling.use(setInterval(() => notePeaks(child.pid, peaks), SAMPLE_MS));
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`The command ended with ${status}: ${stderr}`);
  const review = JSON.parse(stdout);
  assertComplete(review);
  if (review.precedents.length === 0) throw new Error('The command recalled no memory.');
  return { ms, review, megabytes: peaks.values().reduce((sum, peak) => sum + peak, 0) || undefined };
}

export async function asCommand(world) {
  world.copy.advance();
  world.copy.commit('main', world.changes.next(10), 'Rename some calls');
  return { commandNew: await run(world), commandAgain: await run(world) };
}

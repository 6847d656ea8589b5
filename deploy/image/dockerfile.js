// Reads as much of the Dockerfile's language as ours uses, so that it can be run where Docker is not.
import { readFileSync } from 'node:fs';

/** Its instructions, each with its `--flags` apart from the rest. */
export function instructionsOf(file) {
  const lines = readFileSync(file, 'utf8').replace(/^#.*$/gm, '').replaceAll('\\\n', ' ').split('\n');
  return lines.filter(Boolean).map((line) => {
    const [, verb, flags, text] = /^(\w+)((?: --\S+)*) +(.*)$/.exec(line);
    return {
      verb,
      text,
      flags: Object.fromEntries([...flags.matchAll(/--(\w+)=(\S+)/g)].map((m) => m.slice(1))),
    };
  });
}

/** What the last stage tells a container runtime. */
export function imageConfigOf(file) {
  const all = instructionsOf(file);
  const stage = all.slice(all.findLastIndex(({ verb }) => verb === 'FROM'));
  const textOf = (wanted) => stage.findLast(({ verb }) => verb === wanted).text;
  const pairs = stage.flatMap(({ verb, text }) => (verb === 'ENV' ? text.split(/\s+/) : []));
  return {
    workdir: textOf('WORKDIR'),
    user: textOf('USER'),
    env: Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/, 2))),
    entrypoint: JSON.parse(textOf('ENTRYPOINT')),
    command: JSON.parse(textOf('CMD')),
    healthcheck: JSON.parse(textOf('HEALTHCHECK').replace(/^CMD /, '')),
  };
}

import { isFix } from '../../apps/graph/dist/history/messages.js';
import { isSource } from '../../apps/graph/dist/history/paths.js';

const AHEAD = 200;
const BEHIND = 1000;
const POINTS = 10;

/** At every 200th commit: which files are red, which as many changed most, and which of them were then fixed. */
export async function replayFragility({ repository, fragile }) {
  const mainline = repository.lines('rev-list', '--first-parent', 'HEAD');
  const groups = { red: [], 'not red': [], churn: [], 'not churn': [] };
  for (let point = 1; point <= POINTS && mainline[point * AHEAD]; point++) {
    const base = mainline[point * AHEAD];
    const paths = repository.lines('ls-tree', '-r', '--name-only', base).filter(isSource);
    const next = repository.log(`${base}..HEAD`).slice(-AHEAD);
    const fixed = new Set(next.filter(({ message }) => isFix(message)).flatMap(({ files }) => files));
    const red = await fragile(base, paths);
    const touches = Object.groupBy(
      repository.log(`-${BEHIND}`, base).flatMap(({ files }) => files),
      (path) => path,
    );
    const churn = paths
      .toSorted((a, b) => (touches[b]?.length ?? 0) - (touches[a]?.length ?? 0))
      .slice(0, red.length);
    for (const path of paths) {
      groups[red.includes(path) ? 'red' : 'not red'].push(fixed.has(path));
      groups[churn.includes(path) ? 'churn' : 'not churn'].push(fixed.has(path));
    }
  }
  const rate = (name) => groups[name].filter(Boolean).length / groups[name].length;
  const summary = (name) => ({
    files: groups[name].length,
    of: groups[name].length + groups[`not ${name}`].length,
    fixed: rate(name).toFixed(2),
    othersFixed: rate(`not ${name}`).toFixed(2),
    timesLikelier: (rate(name) / rate(`not ${name}`)).toFixed(1),
  });
  return { red: summary('red'), churn: summary('churn') };
}

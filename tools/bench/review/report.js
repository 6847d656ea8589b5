// Prints medians, and each target beside what was measured.
const NAMES = {
  first: 'First review',
  cached: 'All cached, new pull request',
  rewritten: 'All cached, force-push',
  later: 'Later push',
  small: '10 files',
  large: '100 files',
  commandNew: 'Command, new change',
  commandAgain: 'Command, same change',
  ourFirst: 'Precedent, first review',
  theirFirst: 'PR-Agent, first review',
  ourLater: 'Precedent, later push',
  theirLater: 'PR-Agent, later push',
};

function median(values) {
  const sorted = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length > 0
    ? Math.round((sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2)
    : undefined;
}

const mediansOf = (objects) =>
  Object.fromEntries(
    [...new Set(objects.flatMap(Object.keys))]
      .map((key) => [key, median(objects.map((object) => object[key]))])
      .filter(([, value]) => value !== undefined),
  );

function figuresOf(samples) {
  const figures = samples.map(({ ms, hostMs, requests, modelCalls, tokens, megabytes }) => ({
    ms,
    host: hostMs,
    own: hostMs && ms - hostMs,
    requests: requests?.length,
    'model calls': modelCalls,
    tokens,
    MB: megabytes,
  }));
  const times = samples.map(({ ms }) => Math.round(ms));
  return { ...mediansOf(figures), range: `${Math.min(...times)}–${Math.max(...times)}` };
}

/** Before the review: the webhook, the pull request and the fetch, or a command's start. After it: posting. */
function stagesOf({ ms, endedAt, review: { timingsMs, createdAt } }) {
  const { total, ...stages } = timingsMs;
  const after = endedAt - Date.parse(createdAt) || undefined;
  return { before: ms - total - (after ?? 0), ...stages, post: after };
}

/** A target is a row, its figure, the row that it is divided by if any, and the limit. */
const TARGETS = [
  ['Webhook to last comment, ms', 'first', 'ms', undefined, 1000],
  ['All cached, new pull request, ms', 'cached', 'ms', undefined, 200],
  ['All cached, force-push, ms', 'rewritten', 'ms', undefined, 200],
  ['Command, new change, ms', 'commandNew', 'ms', undefined, 1500],
  ['Command, new change, MB', 'commandNew', 'MB', undefined, 500],
  ['Command, same change, ms', 'commandAgain', 'ms', undefined, 1500],
  ['Command, same change, MB', 'commandAgain', 'MB', undefined, 500],
  ["First review, of PR-Agent's time", 'ourFirst', 'ms', 'theirFirst', 1],
  ["Later push, of PR-Agent's time", 'ourLater', 'ms', 'theirLater', 1 / 3],
  ["Later push, of PR-Agent's tokens", 'ourLater', 'tokens', 'theirLater', 1 / 3],
  ['Ten times the change, times the time', 'large', 'ms', 'small', 10],
];

export function report(samples) {
  const table = (of) =>
    Object.fromEntries(
      Object.entries(samples).flatMap(([row, all]) => (of(all) ? [[NAMES[row], of(all)]] : [])),
    );
  console.log('\nMedians. "host" is the time for which a request to Gitea was open, and "own" is the rest.');
  console.table(table(figuresOf));
  console.log('Stages, in ms. Recall and graph run side by side.');
  console.table(table((all) => all[0].review && mediansOf(all.map(stagesOf))));

  const targets = TARGETS.map(([name, row, figure, other, limit]) => {
    const of = (key) => (samples[key] ? figuresOf(samples[key])[figure] : undefined);
    const value = other ? of(row) / of(other) : of(row);
    const target = Number(limit.toFixed(2));
    if (!Number.isFinite(value)) return [name, { target, result: 'not run' }];
    return [name, { target, measured: Number(value.toFixed(2)), result: value <= limit ? 'met' : 'missed' }];
  });
  console.table(Object.fromEntries(targets), ['target', 'measured', 'result']);
}

export function printRequests(row, { requests = [] }) {
  console.log(`\n${NAMES[row]}: start and length of each request, in ms`);
  for (const { start, end, method, url } of requests)
    console.log(`${start.toFixed(0).padStart(6)} ${(end - start).toFixed(0).padStart(5)}  ${method} ${url}`);
}

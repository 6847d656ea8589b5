// Frame times of the impact graph in Chromium, with every module unfolded:
// `node tools/bench/console-graph.js [MODULES] [SCREENSHOT.png]`, once the command line and the web app are built.
// The server and the page are the real ones. A review lists at most 300 files beside those that changed, so the
// page is handed a generated impact in place of the review's own.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const MAIN = join(import.meta.dirname, '../../apps/cli/dist/main.js');
const PATCH = '--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-export const a = 1;\n+export const a = 2;\n';
const FRAMES = 180;
const [modules = '2000', screenshot] = process.argv.slice(2);

/** Five changed files, and six rings of dependents that each import three files of the ring before. */
function generateImpact(size) {
  const rings = [[], [], [], [], [], [], []];
  const [nodes, edges] = [[], []];
  for (let n = 0; n < size; n++) {
    const distance = n < 5 ? 0 : 1 + Math.floor((6 * (n - 5)) / (size - 5));
    const path = `packages/area-${n % 19}/feature-${n % 7}/module-${n}.ts`;
    const risk = n % 41 === 0 ? 'red' : n % 3 === 0 && distance > 0 ? 'green' : 'amber';
    const relation = distance === 0 ? 'changed' : 'dependent';
    nodes.push({ path, distance, risk, relation, reasons: ['Generated.'], flags: n % 97 === 0 ? 1 : 0 });
    const inner = rings[distance - 1];
    if (inner)
      for (const step of [1, 7, 13]) edges.push({ from: path, to: inner[(n * step) % inner.length] });
    rings[distance].push(path);
  }
  return { nodes, edges };
}

/** In the page: one input event for each frame, and the time from each frame to the next. */
async function gesture(canvas, { kind, frames }) {
  const view = canvas.ownerDocument.defaultView;
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const at = (frame) => ({
    view,
    bubbles: true,
    cancelable: true,
    clientX: left + width / 2 + 120 * Math.sin(frame / 15),
    clientY: top + height / 2 + 80 * Math.sin(frame / 11),
  });
  const events = {
    drag: (frame) => new view.MouseEvent('mousemove', { ...at(frame), buttons: 1 }),
    point: (frame) => new view.PointerEvent('pointermove', at(frame * 3)),
    wheel: (frame) => new view.WheelEvent('wheel', { ...at(0), deltaY: frame < frames / 2 ? -16 : 16 }),
  };
  const nextFrame = () => new Promise((resolve) => view.requestAnimationFrame(resolve));
  const times = [];
  if (kind === 'drag') canvas.dispatchEvent(new view.MouseEvent('mousedown', at(0)));
  for (let frame = 0, last = await nextFrame(); frame < frames; frame++) {
    canvas.dispatchEvent(events[kind](frame));
    const now = await nextFrame();
    times.push(now - last);
    last = now;
  }
  if (kind === 'drag') canvas.dispatchEvent(new view.MouseEvent('mouseup', at(frames)));
  return times;
}

/** In the page: from a click until the frame that shows it has been drawn. */
async function timeClick(button) {
  const view = button.ownerDocument.defaultView;
  const start = view.performance.now();
  button.click();
  for (let frame = 0; frame < 2; frame++) await new Promise((resolve) => view.requestAnimationFrame(resolve));
  return view.performance.now() - start;
}

function row(times) {
  const at = (share) =>
    Number(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(1));
  return { samples: times.length, 'p50 ms': at(0.5), 'p95 ms': at(0.95), 'max ms': at(1) };
}

async function measure(page, review) {
  const impact = generateImpact(Number(modules));
  await page.route(`**/api/reviews/${review.id}`, (route) => route.fulfill({ json: { ...review, impact } }));
  await page.goto(`/reviews/${review.id}/impact`);
  const canvas = page.locator('canvas');
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  // The page thread's own time, which other work on the machine hardly changes.
  const cpu = async () =>
    1000 *
    (await tools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  const run = async (kind) => {
    const before = await cpu();
    const times = await canvas.evaluate(gesture, { kind, frames: FRAMES });
    return { ...row(times), 'mean CPU ms': Number((((await cpu()) - before) / FRAMES).toFixed(1)) };
  };
  const results = { 'unfold all': row([await page.getByText('Unfold all').evaluate(timeClick)]) };
  if (screenshot) await page.screenshot({ path: screenshot });
  results['pan, all in view'] = await run('drag');
  results['point, all in view'] = await run('point');
  results['zoom in and out'] = await run('wheel');
  const clicks = [];
  const files = page.locator('[aria-label="Files in the graph"] button');
  for (let n = 1; n <= 10; n++)
    clicks.push(await files.nth(Math.floor((n * impact.nodes.length) / 11)).evaluate(timeClick));
  results['select a file'] = row(clicks);
  results['pan, with labels and a path lit'] = await run('drag');
  console.log(`${impact.nodes.length} modules, ${impact.edges.length} imports`);
  console.table(results);
}

async function listeningAddress(server) {
  for await (const line of createInterface({ input: server.stderr })) {
    const [, url] = /^Listening on (\S+)/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error('The server stopped before it listened. Run `precedent serve` to see why.');
}

const home = mkdtempSync(join(tmpdir(), 'precedent-bench-'));
const token = randomBytes(24).toString('hex');
const env = { PATH: process.env.PATH, HOME: home, PRECEDENT_HOME: home, PRECEDENT_ADMIN_TOKEN: token };
const flags = ['--diff', '-', '--scope', 'bench', '--no-model', '--no-memory', '--format', 'json'];
const review = JSON.parse(
  execFileSync(process.execPath, [MAIN, 'review', ...flags], { env, input: PATCH, stdio: 'pipe' }),
);
const server = spawn(process.execPath, [MAIN, 'serve', '--port', '0'], {
  env,
  stdio: ['ignore', 'ignore', 'pipe'],
});
const stopped = once(server, 'exit');
let browser;
try {
  const baseURL = await listeningAddress(server);
  server.stderr.resume();
  const executablePath = process.env.PATH.split(delimiter)
    .map((dir) => join(dir, 'chromium'))
    .find(existsSync);
  browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-background-networking'],
  });
  const page = await browser.newPage({ baseURL, viewport: { width: 1440, height: 900 } });
  await page.request.post('/auth/token', { data: { token }, headers: { origin: baseURL } });
  await measure(page, review);
  console.log(
    `Chromium ${browser.version()}, no GPU, 1440×900; ${cpus().length} × ${cpus()[0].model}; load ${loadavg()[0].toFixed(1)}`,
  );
} finally {
  await browser?.close();
  server.kill();
  await stopped;
  rmSync(home, { recursive: true, force: true });
}

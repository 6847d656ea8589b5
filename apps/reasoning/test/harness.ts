import { DEFAULT_REPO_CONFIG, Settings } from '@precedent/config';
import {
  DescribeChange,
  GetReview,
  KeepEntries,
  LookUpEntries,
  FindNearMatches,
  PrecedentError,
  ReadChangedFiles,
  ReadFile,
  ReadRuleFiles,
  ReviewCompleted,
  ReviewRequested,
} from '@precedent/contracts';
import { closePorts, openPrivatePorts, startService } from '@precedent/service';
import { finds, reviewer, ScriptedModel, tempDir } from '@precedent/testing';
import { reasoning } from '../src/index.js';

export const CART = `export function total(items) {
  let sum = 0;
  for (let i = 0; i < items.length; i++) {
    sum += items[i].cents;
  }
  return sum;
}
`;
export const BUG = '  for (let i = 0; i < items.length - 1; i++) {';
export const BUGGY_CART = CART.replace('items.length', 'items.length - 1');
export const ON_THE_BUG = { path: 'src/cart.ts', line: 3, quote: BUG };

const CONTEXT_LINES = 3;

/** Reasoning alone, with a scripted model. It stands in for the gateway and the cache, and uses no memory. */
export class Harness {
  /** By path, the text before and after the change. Null deletes a file. */
  base: Record<string, string>;
  edits: Record<string, string | null>;
  config: typeof DEFAULT_REPO_CONFIG;
  /** What the base commit's `.precedent.yml` files ask for. */
  rules: { text: string; appliesTo?: string[] }[];
  /** What the gateway says of the pull request, if the change is one. */
  pull: object | undefined;
  model: ScriptedModel;
  /** These two are read at a test's first review. */
  env: Record<string, string | undefined>;
  hasCache: boolean;
  private running: { ports; service } | undefined;
  private completed = Promise.withResolvers();
  private reviews = 0;

  /** Registers hooks that give each test of the file a change with one bug. */
  constructor(files: Record<string, string> = {}) {
    beforeEach(async () => {
      this.base = { 'src/cart.ts': CART, ...files };
      this.edits = { 'src/cart.ts': BUGGY_CART };
      this.config = DEFAULT_REPO_CONFIG;
      this.rules = [];
      this.model = await ScriptedModel.start(reviewer(finds()));
      this.env = { PRECEDENT_HOME: tempDir(), ...this.model.env() };
      this.hasCache = true;
      this.pull = this.running = undefined;
    });
    afterEach(async () => {
      await this.running?.service.close();
      if (this.running) await closePorts(this.running.ports);
      await this.model.close();
    });
  }

  write(files: Record<string, string | null>) {
    Object.assign(this.edits, files);
  }

  async review(fields = {}) {
    const { bus } = (this.running ??= await this.start()).ports;
    const reviewId = `r${++this.reviews}`;
    const change = { kind: 'patch', patchId: 'p' };
    this.completed = Promise.withResolvers();
    await bus.publish(
      ReviewRequested,
      { reviewId, scope: 'team', change, useMemory: false, ...fields },
      reviewId,
    );
    await this.completed.promise;
    return bus.request(GetReview, { reviewId });
  }

  private async start() {
    const ports = await openPrivatePorts(new Settings(this.env));
    const { bus } = ports;
    const changed = (path) => changedFile(path, this.base[path], this.edits[path]);
    await bus.respond('gateway', DescribeChange, async () => ({
      ...{ title: '', description: '', messageSecrets: [], notices: [] },
      config: this.config,
      pull: this.pull,
      files: Object.keys(this.edits).map(changed),
    }));
    await bus.respond('gateway', ReadChangedFiles, async ({ paths }) => ({ files: paths.map(changed) }));
    await bus.respond('gateway', ReadRuleFiles, async () => ({
      rules: this.rules.map(fileRule),
      leftOut: [],
      notices: [],
    }));
    await bus.respond('gateway', ReadFile, async ({ path }) => {
      const text = { ...this.base, ...this.edits }[path];
      if (typeof text !== 'string') throw new PrecedentError('not-found', 'There is no such file.');
      return { lines: linesOf(text) };
    });

    if (this.hasCache) await standInForCache(bus);
    await bus.consume('test', ReviewCompleted, async (event) => this.completed.resolve(event));
    return { ports, service: await startService(reasoning, ports) };
  }
}

async function standInForCache(bus) {
  const cached = new Map();
  await bus.respond('cache', LookUpEntries, async ({ keys }) => ({
    entries: keys.map((key) => cached.get(key) ?? null),
  }));
  await bus.respond('cache', KeepEntries, async ({ entries }) => {
    for (const { key, entry } of entries) cached.set(key, entry);
    return {};
  });
  await bus.respond('cache', FindNearMatches, async ({ edits }) => ({ matches: edits.map(() => null) }));
}

function fileRule({ text, appliesTo = [] }, at: number) {
  return {
    ...{ id: `f-${at}`, scope: 'team', kind: 'rule', status: 'active', title: text, text, appliesTo },
    ...{ source: 'file', group: 'instruction', document: '.precedent.yml', line: at + 1, why: '' },
    ...{ createdAt: new Date(0).toISOString(), lessons: [], evidence: [], history: [] },
  };
}

function linesOf(text: string | null | undefined): string[] {
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

/** One hunk, from the first line that differs to the last. */
function changedFile(path: string, before: string | undefined, after: string | null) {
  const [was, is] = [linesOf(before), linesOf(after)];
  const shorter = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < shorter && was[head] === is[head]) head++;
  while (head + tail < shorter && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  const [start, oldEnd, newEnd] = [Math.max(0, head - CONTEXT_LINES), was.length - tail, is.length - tail];
  const context = (from, count, shift) =>
    is
      .slice(from, from + count)
      .map((text, at) => ({ kind: 'context', text, oldLine: from + at + 1 + shift, newLine: from + at + 1 }));
  const lines = [
    ...context(start, head - start, 0),
    ...was.slice(head, oldEnd).map((text, at) => ({ kind: 'removed', text, oldLine: head + at + 1 })),
    ...is.slice(head, newEnd).map((text, at) => ({ kind: 'added', text, newLine: head + at + 1 })),
    ...context(newEnd, CONTEXT_LINES, oldEnd - newEnd),
  ];
  const [additions, deletions] = [newEnd - head, oldEnd - head];
  const [oldCount, newCount] = [lines.length - additions, lines.length - deletions];
  return {
    ...{ path, additions, deletions, secrets: [], blame: [] },
    change: before === undefined ? 'added' : after === null ? 'deleted' : 'modified',
    hunks: [{ oldStart: oldCount && start + 1, oldCount, newStart: newCount && start + 1, newCount, lines }],
    lines: after === null ? undefined : is,
  };
}

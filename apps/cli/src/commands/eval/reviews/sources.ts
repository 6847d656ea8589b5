import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Bus } from '@precedent/bus';
import { sendPatch } from '@precedent/change';
import {
  hasCode,
  LIMITS,
  LocatePull,
  OpenGitChange,
  OpenPullChange,
  PATIENTLY,
  PrecedentError,
  type ChangeRef,
} from '@precedent/contracts';
import type { Context } from '../../../context.js';
import { readInput } from '../../../input/read-input.js';
import { isClone } from '../harness/clones.js';
import { blaming, RowFailure } from '../harness/failure.js';
import { slugOf } from '../harness/run-folder.js';
import type { BenchRow } from './rows.js';

export type Source =
  | { readonly kind: 'clone'; readonly dir: string; readonly base: string; readonly head: string }
  | { readonly kind: 'diff'; readonly patch: Buffer }
  | { readonly kind: 'host'; readonly url: string; readonly otherwise: string };

/** Finds the code of a row on this machine. */
export class Sources {
  private readonly beside: string;
  private readonly clones: string;
  private readonly diffs: string;

  constructor(
    private readonly context: Context,
    path: string,
    options: { readonly clones?: string; readonly diffs?: string },
  ) {
    this.beside = dirname(context.resolve(path));
    const folder = (name: 'clones' | 'diffs'): string => {
      const given = options[name];
      if (given === undefined) return [join(this.beside, name)].find(existsSync) ?? context.resolve(name);
      if (existsSync(context.resolve(given))) return context.resolve(given);
      throw new PrecedentError('invalid-input', `--${name} names ${given}, and there is no such folder.`);
    };
    this.clones = folder('clones');
    this.diffs = folder('diffs');
  }

  async of({ id, repo, url, base, head }: BenchRow): Promise<Source> {
    if (repo && base && head) return { kind: 'clone', dir: this.cloneOf(repo), base, head };
    const stem = join(this.diffs, slugOf(id));
    const file = [`${stem}.diff`, `${stem}.patch`].find(existsSync);
    if (file) {
      return {
        kind: 'diff',
        patch: await readInput(this.context, file, LIMITS.patchBytes).catch(blaming('no-diff')),
      };
    }
    const otherwise = `It has no base and head. Save its diff as ${stem}.diff.`;
    if (url) return { kind: 'host', url, otherwise };
    throw new RowFailure('no-diff', otherwise);
  }

  private cloneOf(repo: string): string {
    const parts = repo
      .replace(/(\.git)?\/*$/, '')
      .split(/[/:]/)
      .slice(-2);
    const named = [join(this.clones, ...parts), join(this.clones, ...parts.slice(-1))];
    const paths = [resolve(this.beside, repo), this.context.resolve(repo)];
    const isPath = /^[./]/.test(repo);
    const dir = (isPath ? [...paths, ...named] : [...named, ...paths])
      .flatMap((each) => [each, `${each}.git`])
      .find(isClone);
    if (dir) return dir;
    throw new RowFailure(
      'no-clone',
      `There is no clone of ${repo}. Put one at ${named[0] ?? ''}, or give --clones.`,
    );
  }
}

export async function openSource(bus: Bus, source: Source): Promise<ChangeRef> {
  switch (source.kind) {
    case 'clone': {
      const { dir, base, head } = source;
      return bus.request(OpenGitChange, { dir, base, head }).catch(blaming('missing-commit'));
    }
    case 'diff':
      // With no repository, since a clone's HEAD and its config are this change's future.
      return sendPatch(bus, source.patch).catch(blaming('no-diff'));
    case 'host':
      return openHosted(bus, source).catch(blaming('host'));
  }
}

/** Takes the commits alone. The pull request's discussion is where its known issues were written down. */
async function openHosted(bus: Bus, source: Extract<Source, { kind: 'host' }>): Promise<ChangeRef> {
  const { origin = '', pathname = '' } = URL.parse(source.url) ?? {};
  const url = origin + pathname;
  await bus.request(LocatePull, { url }).catch((error: unknown) => {
    throw hasCode(error, 'invalid-input') ? new RowFailure('no-diff', source.otherwise) : error;
  });
  const { change } = await bus.request(OpenPullChange, { url }, PATIENTLY);
  if (change.kind !== 'pull') return change;
  const { host, owner, name } = change.pull;
  return { kind: 'hosted', repository: { host, owner, name }, base: change.base, head: change.head };
}

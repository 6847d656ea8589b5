import {
  BackfillThreads,
  hasCode,
  LearnDocuments,
  LocateHostedRepository,
  PATIENTLY,
  PrecedentError,
  RetireOutdatedLessons,
  type OutputOf,
  type RepositoryRef,
} from '@precedent/contracts';
import { isUrl, type Context, type Place } from '../context.js';
import { EXIT, type ExitStatus } from '../exit-status.js';
import { learnHistory } from './learn-history.js';
import type { MemoryOptions } from './memory/display.js';
import { distilIfPossible, type ModelOptions } from './memory/distil.js';

export interface LearnOptions extends MemoryOptions, ModelOptions {
  readonly ref?: string;
  readonly threads: boolean;
  readonly history: boolean;
}

type Backfilled = OutputOf<typeof BackfillThreads>;

export function learn(context: Context, options: LearnOptions): Promise<ExitStatus> {
  const { terminal } = context;
  const { repo = '.', ref } = options;
  if (isUrl(repo) && ref !== undefined) {
    throw new PrecedentError('invalid-input', 'A URL is read at its default branch, so leave out --ref.');
  }
  return context.inScope('learn', options, async (place) => {
    const { bus, scope, by } = place;
    const hosted = await hostedRepository(context, place, options);
    const from = hosted && isUrl(repo) ? hosted : { dir: context.resolve(repo), ref };

    terminal.progress('Reading documents');
    const { notices, ...learned } = await bus.request(LearnDocuments, { scope, from, by }, PATIENTLY);
    const { documents, unread, added, unchanged, retired } = learned;
    terminal.notices([...notices, ...unread.map(({ path, reason }) => `${path} was not read: ${reason}.`)]);
    if (documents.length + unread.length === 0) {
      terminal.notices([
        'No committed file has the name of a team document. List yours under "documents" in .precedent.yml.',
      ]);
    }
    const history = options.history ? await learnHistory(context, place, from) : undefined;
    const backfill = hosted && options.threads ? await backfillAll(context, place, hosted) : undefined;
    await distilIfPossible(context, { ...place, code: from }, options);
    const { notices: retiring, ...outdated } = await bus.request(
      RetireOutdatedLessons,
      { scope, from },
      PATIENTLY,
    );
    terminal.notices(retiring);

    const sections = `Their sections: ${added} added, ${unchanged} unchanged, ${retired} retired.`;
    const threads = backfill
      ? ` Pull requests read: ${backfill.pulls}. Threads kept: ${backfill.threads}.`
      : '';
    const commits = history
      ? ` New commits read: ${history.commits}. Reverts found: ${history.reverts}. Fixes found: ${history.fixes}.`
      : '';
    const { retired: gone, moved, restored } = outdated;
    const followed =
      gone + moved + restored > 0
        ? ` Lessons whose code is gone: ${gone} retired. Whose code moved: ${moved}. Whose code is back: ${restored}.`
        : '';
    terminal.show(
      options.format,
      { scope, ...learned, history, backfill, outdated },
      `${scope}: documents read: ${documents.length}. ${sections}${commits}${threads}${followed}`,
    );
    return unread.length > 0 || history?.unread || backfill?.done === false ? EXIT.partial : EXIT.complete;
  });
}

/** A folder has threads to learn too, if its remote is on a configured host. */
async function hostedRepository(
  context: Context,
  { bus }: Place,
  { repo }: LearnOptions,
): Promise<RepositoryRef | undefined> {
  const address = repo !== undefined && isUrl(repo) ? repo : (await context.locate(bus, { repo })).scope;
  try {
    return (await bus.request(LocateHostedRepository, { address })).repository;
  } catch (error) {
    if (hasCode(error, 'invalid-input')) return undefined;
    throw error;
  }
}

async function backfillAll(
  { terminal }: Context,
  { bus, scope }: Place,
  repository: RepositoryRef,
): Promise<Backfilled> {
  for (;;) {
    const step = await bus.request(BackfillThreads, { repository, scope }, PATIENTLY);
    if (step.pausedUntil) {
      terminal.notices([
        `The rest of the host's quota is kept for live reviews. Run this again after ${step.pausedUntil} to resume.`,
      ]);
    }
    if (step.done || step.pausedUntil) return step;
    terminal.progress(`Read ${step.pulls} pull requests`);
  }
}

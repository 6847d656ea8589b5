import { DigestPrompts, PrecedentError } from '@precedent/contracts';
import { isUrl, type Context } from '../../../context.js';
import type { ExitStatus } from '../../../exit-status.js';
import { ARMS } from '../harness/arms.js';
import { modeOf } from '../harness/mode.js';
import { exitStatusOf, reportReplay } from '../harness/report.js';
import { inSandbox } from '../harness/sandbox.js';
import { readFolderTeams } from './folder-teams.js';
import { readHostedTeam } from './hosted-team.js';
import type { LearningOptions } from './options.js';
import { render } from './render.js';
import type { TeamResult } from './results.js';
import { runTeam } from './run-team.js';
import type { Run } from './run.js';
import { summarise } from './summary.js';

/** A tape answers only the very call that it recorded, so a run resumes across these and pays for what they change. */
const MAY_DIFFER = ['prompts', 'depth', 'concurrency', 'bundleTokens'] as const;

export async function evalLearning(
  context: Context,
  path: string,
  options: LearningOptions,
): Promise<ExitStatus> {
  const { terminal } = context;
  const { replay, fresh = false, baseline, concurrency } = options;
  const isHosted = isUrl(path);
  if (isHosted && options.clone !== undefined)
    throw new PrecedentError(
      'invalid-input',
      "A hosted repository's merged changes come from its host, so leave out --clone.",
    );
  const mode = await modeOf(context, isHosted ? path : context.resolve(path), options);
  const inFolders = isHosted ? undefined : await readFolderTeams(context, path, options);
  using held = new DisposableStack();
  if (replay === undefined) held.use(await mode.folder.claim(mode.setup, fresh, MAY_DIFFER));

  const run: Run = { ...mode, context, concurrency, arms: baseline ? ARMS : ['withMemory'] };
  const teams = inFolders ?? [await readHostedTeam(run, path, options)];
  const prompts = await inSandbox(context, {}, (bus) => bus.request(DigestPrompts, {}));
  const results: TeamResult[] = [];
  for (const team of teams) results.push(await runTeam(run, team, prompts));
  const summary = summarise(run, results);

  if (options.format === 'json') terminal.json(summary);
  else terminal.result(render(summary));
  reportReplay(terminal, summary.replay, options);
  if (summary.changes.scored === 0)
    terminal.error(`No change could be scored. ${summary.failures[0]?.message ?? ''}`);
  return exitStatusOf(summary.changes, summary.replay, options);
}

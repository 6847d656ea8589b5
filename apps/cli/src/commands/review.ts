import { randomUUID } from 'node:crypto';
import type { Bus } from '@precedent/bus';
import {
  CloseChange,
  LIMITS,
  messageOf,
  PATIENTLY,
  PrecedentError,
  PublishReview,
  type Review,
} from '@precedent/contracts';
import { renderMarkdown, renderSarif, renderText } from '@precedent/report';
import type { Context } from '../context.js';
import { EXIT, type ExitStatus } from '../exit-status.js';
import { readInput } from '../input/read-input.js';
import type { Terminal } from '../terminal.js';
import { openLocal, openPull } from './open-change.js';
import { requestReview } from './request-review.js';
import { refuseConflictingOptions, type ReviewOptions } from './review-options.js';

export async function review(
  context: Context,
  url: string | undefined,
  options: ReviewOptions,
): Promise<ExitStatus> {
  const { terminal } = context;
  const { diff, depth, post } = options;
  refuseConflictingOptions(url, options);
  const patch = diff === undefined ? undefined : await readInput(context, diff, LIMITS.patchBytes);

  const { result, trouble } = await context.withServices('review', async (bus) => {
    if (context.isRemote) {
      const result = await (
        await import('./review-remotely.js')
      ).reviewRemotely(context, url, patch, options);
      return { result, trouble: post ? await publish(bus, terminal, result, options) : undefined };
    }
    const { scope, change } =
      url === undefined
        ? await openLocal(context, bus, patch, options)
        : await openPull(context, bus, url, options);
    const close = (): Promise<unknown> => bus.request(CloseChange, { change });
    context.cleanUps.add(close);
    try {
      const result = await requestReview(
        bus,
        {
          reviewId: randomUUID(),
          scope,
          change,
          depth,
          useModel: options.model,
          useMemory: options.memory,
          useCache: options.cache,
          checkConfig: true,
        },
        {
          progress: (detail) => {
            terminal.progress(detail);
          },
          brokeOff: (cause) => new PrecedentError('internal', `The review broke off: ${cause}`),
        },
      );
      return { result, trouble: post ? await publish(bus, terminal, result, options) : undefined };
    } finally {
      context.cleanUps.delete(close);
      await close();
    }
  });

  if (result.status === 'failed') printFailure(terminal, result, options.format);
  else print(terminal, result, options.format);
  if (trouble === undefined) return EXIT[result.status];
  terminal.error(`The review was not posted in full, and running this again posts the rest. ${trouble}`);
  return EXIT.failed;
}

/** Answers with what went wrong, if anything did: a review that was paid for is printed either way. */
async function publish(
  bus: Bus,
  terminal: Terminal,
  { id }: Review,
  { model }: ReviewOptions,
): Promise<string | undefined> {
  terminal.progress('Posting');
  try {
    const result = await bus.request(PublishReview, { reviewId: id, withoutModel: !model }, PATIENTLY);
    terminal.notices([
      'skipped' in result
        ? `Nothing was posted. ${result.skipped}`
        : `New comments: ${result.posted}. Marked fixed: ${result.fixed}. Summary: ${result.summaryUrl}`,
    ]);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** A person is told the cause once: in one line, unless there is more to show, such as a leaked secret. */
function printFailure(terminal: Terminal, result: Review, format: ReviewOptions['format']): void {
  const { findings, withheld, problems, verdict } = result;
  const hasMore = findings.length > 0 || withheld.length > 0 || problems.length > 1;
  if (format !== 'text' || hasMore) print(terminal, result, format);
  terminal.error(format === 'text' && hasMore ? verdict : problems.join(' '));
}

function print(terminal: Terminal, result: Review, format: ReviewOptions['format']): void {
  const render = {
    text: () => renderText(result, { color: terminal.color, width: terminal.width }),
    json: () => JSON.stringify(result, null, 2),
    markdown: () => renderMarkdown(result),
    sarif: () => renderSarif(result),
  };
  if (format === 'json' || format === 'sarif') terminal.jsonText(render[format]());
  else terminal.result(render[format]());
}

import {
  RecordVerdict,
  type FindingFacts,
  type Memory,
  type Reach,
  type Verdict,
} from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Context } from '../context.js';
import { oneLine } from '../terminal.js';

export interface FeedbackOptions {
  readonly reason?: string;
  readonly reach?: Reach;
  readonly format: 'text' | 'json';
}

export async function feedback(
  context: Context,
  findingId: string,
  verdict: Verdict,
  options: FeedbackOptions,
): Promise<void> {
  const { terminal } = context;
  const reason = options.reason && (await redact(options.reason)).text;
  const recorded = await context.inScope('feedback', {}, ({ bus, by }) =>
    bus.request(RecordVerdict, {
      findingId: findingId.trim(),
      verdict,
      reason,
      reach: options.reach,
      overrule: 'always',
      by,
    }),
  );

  terminal.notices(
    recorded.retired.map((id) => `${id} has retired, as the findings that cite it keep being rejected.`),
  );
  terminal.notices(recorded.notices);
  if (options.format === 'json') {
    terminal.json({ verdict, ...recorded });
    return;
  }
  const { finding, lifted, rejection } = recorded;
  const effect = rejection
    ? effectOf(finding, rejection)
    : lifted.length > 0
      ? 'Its rejection is lifted.'
      : '';
  const done = verdict === 'accept' ? 'Accepted' : 'Rejected';
  terminal.result(oneLine(`${done} "${finding.title}". ${effect}`.trim()));
}

/** Promises only what holds: on other code, a model decides. */
function effectOf({ category }: FindingFacts, { reach, reason }: Memory): string {
  if (category === 'security')
    return 'As a security finding, it is withheld only while this code stays as it is.';
  if (reach === 'kind')
    return 'It is withheld on this code, and elsewhere when a model finds the same suggestion there.';
  if (reach === 'once') return 'It is withheld on this code alone.';
  return reason === undefined
    ? 'It is withheld on this code alone. To reach other code too, give a --reason that holds there.'
    : 'It is withheld on this code, and elsewhere only when a model finds that your reason holds there.';
}

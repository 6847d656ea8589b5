import { RecordVerdict, type Verdict } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Context } from '../context.js';
import { oneLine } from '../terminal.js';

export interface FeedbackOptions {
  readonly reason?: string;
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
  const recorded = await context.withServices('feedback', async (bus) => {
    const { repository } = await context.locate(bus, {});
    return bus.request(RecordVerdict, { findingId: findingId.trim(), verdict, reason, by: repository?.user });
  });

  terminal.notices(recorded.notices);
  if (options.format === 'json') {
    terminal.json({ verdict, ...recorded });
    return;
  }
  const { finding, scope, lifted } = recorded;
  const effect = {
    accept: lifted.length > 0 ? 'Its rejection is lifted.' : '',
    reject:
      finding.category === 'security'
        ? 'As a security finding, it is withheld only while this code stays as it is.'
        : `Reviews in ${scope} withhold it from now on.`,
  };
  const done = verdict === 'accept' ? 'Accepted' : 'Rejected';
  terminal.result(oneLine(`${done} "${finding.title}". ${effect[verdict]}`.trim()));
}

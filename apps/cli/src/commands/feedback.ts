import { RecordVerdict, type Reach, type Verdict } from '@precedent/contracts';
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
    bus.request(RecordVerdict, { findingId: findingId.trim(), verdict, reason, reach: options.reach, by }),
  );

  terminal.notices(
    recorded.retired.map((id) => `${id} has retired, as the findings that cite it keep being rejected.`),
  );
  terminal.notices(recorded.notices);
  if (options.format === 'json') {
    terminal.json({ verdict, ...recorded });
    return;
  }
  const { finding, scope, lifted, rejection } = recorded;
  const effect = {
    accept: lifted.length > 0 ? 'Its rejection is lifted.' : '',
    reject:
      finding.category === 'security'
        ? 'As a security finding, it is withheld only while this code stays as it is.'
        : rejection?.reach === 'once'
          ? 'It is withheld on this code. To withhold its like elsewhere too, add --reach kind.'
          : `Reviews in ${scope} withhold it and its like from now on. For this code alone, add --reach once.`,
  };
  const done = verdict === 'accept' ? 'Accepted' : 'Rejected';
  terminal.result(oneLine(`${done} "${finding.title}". ${effect[verdict]}`.trim()));
}

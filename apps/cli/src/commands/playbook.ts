import { AskPlaybook, GetPlaybook, type OutputOf } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { labelOf, renderPlaybook } from '@precedent/report';
import type { Context, ScopeOptions } from '../context.js';
import { ignoreListOf } from '../ignore-list.js';
import { oneLine, type Terminal } from '../terminal.js';

export interface PlaybookOptions extends ScopeOptions {
  readonly ask?: string;
  readonly people?: boolean;
  readonly model: boolean;
  readonly format: 'text' | 'json' | 'markdown';
}

export function playbook(context: Context, options: PlaybookOptions): Promise<void> {
  const { terminal } = context;
  return context.inScope('playbook', options, async (place) => {
    const { bus, scope } = place;
    if (options.ask === undefined) {
      const written = await bus.request(GetPlaybook, { scope, people: options.people });
      if (options.format === 'json') terminal.json(written);
      else terminal.result(renderPlaybook(written));
      return;
    }
    const question = (await redact(options.ask)).text;
    const ignore = await ignoreListOf(place);
    const answer = await bus.request(AskPlaybook, { scope, question, useModel: options.model, ignore });
    terminal.notices(answer.notices);
    if (options.format === 'json') terminal.json(answer);
    else terminal.result(answerText(terminal, answer));
  });
}

function answerText(terminal: Terminal, { answer, model, citations }: OutputOf<typeof AskPlaybook>): string {
  if (citations.length === 0) return 'Nothing in memory bears on that.';
  const unanswered = model ? 'The memory does not answer that.' : 'No model answered.';
  const sources = citations.map((cited, at) =>
    [
      `[${at + 1}] ${terminal.style('bold', oneLine(labelOf(cited)))}`,
      `    "${oneLine(cited.quote)}"`,
      `    ${terminal.style('dim', oneLine([cited.memoryId, cited.url].join('  ').trim()))}`,
    ].join('\n'),
  );
  return [oneLine(answer ?? `${unanswered} These memories come closest.`), ...sources].join('\n\n');
}

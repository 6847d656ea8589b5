import { Injectable } from '@nestjs/common';
import { SLACK_REJECT_DIALOG } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import { inTime } from '@precedent/service';
import { readContent } from '@precedent/slack';
import { log } from '@precedent/telemetry';
import { fitting } from '../webhooks/body.js';
import { notStored } from '../webhooks/outcome.js';
import type { Result } from '../webhooks/delivery-metrics.service.js';
import { Inbox } from './inbox.service.js';
import { parsePayload, type SlackPayload } from './payloads.js';

/** Slack waits 3 s for an answer. */
const STORE_MS = 2500;

const ASK_FOR_REASON = {
  response_action: 'errors',
  errors: { [SLACK_REJECT_DIALOG.blockId]: 'Say why, in a line.' },
};

/** Stores a verified payload, whether it came over HTTP or Socket Mode. */
@Injectable()
export class Intake {
  constructor(private readonly inbox: Inbox) {}

  /** Throws a `Refusal` when the payload is malformed or could not be stored. */
  async take(payload: unknown): Promise<Result> {
    const parsed = fitting(() => parsePayload(payload));
    if (!parsed) return { outcome: 'ignored' };
    try {
      return await inTime(STORE_MS, this.keep(parsed));
    } catch (error) {
      log.error({ kind: parsed.kind, err: error }, 'Cannot store what Slack sent');
      throw notStored();
    }
  }

  private async keep(parsed: SlackPayload): Promise<Result> {
    switch (parsed.kind) {
      case 'challenge':
        return { outcome: 'ignored', reply: { challenge: parsed.challenge } };
      case 'message': {
        const { key, message, posted, botUser } = parsed;
        if (!message.mentionsBot && !(await this.inbox.follows(message))) return { outcome: 'ignored' };
        await this.inbox.follow(message);
        return this.inbox.add(key, async () => ({ ...message, ...(await readContent(posted, botUser)) }));
      }
      case 'press':
        return this.inbox.add(parsed.key, () => parsed.press);
      case 'rejection': {
        const reason = (await redact(parsed.rejection.reason)).text.replace(/\s+/g, ' ').trim();
        if (!reason) return { outcome: 'ignored', reply: ASK_FOR_REASON };
        return this.inbox.add(parsed.key, () => ({ ...parsed.rejection, reason }));
      }
    }
  }
}

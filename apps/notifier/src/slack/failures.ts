import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';

const Refusal = z.object({ data: z.object({ error: z.string().regex(/^\w{1,80}$/) }) });
const RateLimit = z.object({ retryAfter: z.number() });

const TRANSIENT = ['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout'];
const TOO_FAST = ['ratelimited', 'rate_limited'];
const UNSTATED_WAIT_SECONDS = 5;

const ADVICE: Readonly<Record<string, string>> = {
  not_in_channel: 'Invite the bot to the channel.',
  channel_not_found: "Check the channel's id, and invite the bot to it.",
  missing_scope: "Give the app the manifest's scopes, and install it again.",
  invalid_auth: 'Check SLACK_BOT_TOKEN.',
  token_revoked: 'Install the app again, and set SLACK_BOT_TOKEN.',
};

/** Slack said `ok: false`, and would say it again. */
class SlackRefusal extends PrecedentError {
  constructor(
    method: string,
    readonly reason: string,
  ) {
    super('invalid-input', `Slack refused ${method} with ${reason}. ${ADVICE[reason] ?? ''}`.trim());
  }
}

export class SlackBusy extends PrecedentError {
  constructor(
    method: string,
    readonly until: Date,
  ) {
    super('unavailable', `Slack's rate limit allows no ${method} until ${until.toISOString()}.`);
  }
}

/** What an error of Slack's SDK means. Its own message may hold a whole page, so it is not passed on. */
export function failureOf(method: string, error: unknown, now = Date.now()): PrecedentError {
  const reason = Refusal.safeParse(error).data?.data.error;
  const seconds =
    RateLimit.safeParse(error).data?.retryAfter ??
    (reason && TOO_FAST.includes(reason) ? UNSTATED_WAIT_SECONDS : undefined);
  if (seconds !== undefined) return new SlackBusy(method, new Date(now + seconds * 1000));
  if (reason && !TRANSIENT.includes(reason)) return new SlackRefusal(method, reason);
  return new PrecedentError(
    'unavailable',
    `Slack did not answer ${method}${reason ? `, saying ${reason}` : ''}.`,
  );
}

/** For `catch`: undefined if Slack refused for one of these reasons or, with none given, for any. */
export function ignoreRefusal(...reasons: string[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof SlackRefusal && (reasons.length === 0 || reasons.includes(error.reason)))
      return undefined;
    throw error;
  };
}

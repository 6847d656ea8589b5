import type { ModelSettings } from '@precedent/config';
import { PrecedentError } from '@precedent/contracts';
import type { Tokens } from './model.js';

/** `passing` may go away on a retry, `request` is particular to this call, `lasting` will meet every call. */
export type Reach = 'passing' | 'request' | 'lasting';

/** Why a model gave no usable answer, as a sentence for the review's reader. */
export class ModelFailure extends Error {
  override readonly name = 'ModelFailure';

  constructor(
    readonly reach: Reach,
    message: string,
    readonly details: { readonly retryAfterMs?: number; readonly tokens?: Tokens } = {},
  ) {
    super(message);
  }
}

/** The model is overloaded or cannot be reached, and work that nobody is waiting for may try again later. */
export class ModelOutage extends PrecedentError {
  constructor(message: string) {
    super('unavailable', message);
  }
}

export interface HttpFailure {
  readonly status: number;
  readonly message: string;
  readonly code: string | undefined;
  readonly retryAfter: string | undefined;
}

const OUT_OF_CREDIT = ['enforced_spend_limit_reached', 'insufficient_quota'];

export function httpFailure(settings: ModelSettings, failure: HttpFailure): ModelFailure {
  const { status } = failure;
  const prefix = settings.provider === 'anthropic' ? 'ANTHROPIC' : 'OPENAI';
  const server = new URL(settings.baseUrl).host;
  const answered = `${server} answered ${status} (${quoteServer(settings, failure.message)})`;

  if (status === 401)
    return new ModelFailure('lasting', `${server} refused the key. Check ${prefix}_API_KEY.`);
  if (status === 403)
    return new ModelFailure('lasting', `${answered}. Check what ${prefix}_API_KEY may use.`);
  if (status === 404) {
    return new ModelFailure('lasting', `${answered}. Check PRECEDENT_MODEL and ${prefix}_BASE_URL.`);
  }
  if (status === 402 || OUT_OF_CREDIT.includes(failure.code ?? '')) {
    return new ModelFailure('lasting', `${answered}. The account has reached its spending limit.`);
  }
  if ([408, 409, 429].includes(status) || status >= 500) {
    return new ModelFailure('passing', `${answered}.`, { retryAfterMs: parseRetryAfter(failure.retryAfter) });
  }
  return new ModelFailure('request', `${answered}.`);
}

export function connectionFailure(settings: ModelSettings, timedOut: boolean, tokens?: Tokens): ModelFailure {
  const server = new URL(settings.baseUrl).host;
  return new ModelFailure(
    'passing',
    timedOut
      ? `${server} did not answer within ${settings.timeoutMs / 1000} s.`
      : `Could not reach ${server}.`,
    { tokens },
  );
}

export function brokenStream(tokens?: Tokens): ModelFailure {
  return new ModelFailure('passing', "The model's answer broke off.", { tokens });
}

/** Some servers echo the key, and a proxy may answer with a whole page. */
function quoteServer({ apiKey }: ModelSettings, message: string): string {
  const text = apiKey ? message.replaceAll(apiKey, '[key]') : message;
  return text.replace(/\s+/g, ' ').trim().slice(0, 200).replace(/\.$/, '');
}

function parseRetryAfter(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

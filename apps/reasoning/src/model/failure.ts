import type { ModelSettings } from '@precedent/config';
import { PrecedentError } from '@precedent/contracts';
import type { Tokens } from './model.js';

/** `temporary` may go away on a retry, `request` is particular to this call, `permanent` will meet every call. */
export type FailureKind = 'temporary' | 'request' | 'permanent';

/** What was wrong with a request, where asking about less at once may help. */
export type Excess = 'long-prompt' | 'long-answer' | 'refused-content';

interface Details {
  readonly retryAfterMs?: number;
  readonly tokens?: Tokens;
  readonly excess?: Excess;
  /** The server may take the same prompt with a lower limit on the answer. */
  readonly blamesAnswerLimit?: boolean;
}

/** Why a model gave no usable answer, as a sentence for the review's reader. */
export class ModelFailure extends Error {
  override readonly name = 'ModelFailure';

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: Details = {},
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
const REFUSALS = ['content_filter', 'content_policy_violation', 'cyber_policy', 'invalid_prompt'];

// Servers share no code for these two faults, so their messages are all that there is to go by.
const BLAMES_PROMPT =
  /context[ _-]?(length|window|size|limit)|(prompt|input|request|message).{0,30}too (long|large)|too many (input )?tokens|input token|max_model_len|maximum (model|prompt) length|reduce the length/i;
const BLAMES_ANSWER_LIMIT =
  /max_?(new_|completion_|output_?)?tokens|(output|completion) tokens|(in|for) the (completion|output)|tokens per min/i;

export function httpFailure(settings: ModelSettings, failure: HttpFailure): ModelFailure {
  const { status } = failure;
  const prefix = settings.provider === 'anthropic' ? 'ANTHROPIC' : 'OPENAI';
  const server = new URL(settings.baseUrl).host;
  const answered = `${server} answered ${status} (${quoteServer(settings, failure.message)})`;

  if (status === 401)
    return new ModelFailure('permanent', `${server} refused the key. Check ${prefix}_API_KEY.`);
  if (status === 403)
    return new ModelFailure('permanent', `${answered}. Check what ${prefix}_API_KEY may use.`);
  if (status === 404) {
    return new ModelFailure('permanent', `${answered}. Check PRECEDENT_MODEL and ${prefix}_BASE_URL.`);
  }
  if (failure.code && REFUSALS.includes(failure.code)) return refusal(failure.code);
  // Any other 429 is a rate limit, which passes.
  const maySayTooLarge = status === 429 ? /request too large/i.test(failure.message) : status !== 402;
  const oversize = maySayTooLarge && sizeFailure(settings, failure);
  if (oversize) return oversize;
  if (status === 402 || OUT_OF_CREDIT.includes(failure.code ?? '')) {
    return new ModelFailure('permanent', `${answered}. The account has reached its spending limit.`);
  }
  if ([408, 409, 429].includes(status) || status >= 500) {
    return new ModelFailure('temporary', `${answered}.`, {
      retryAfterMs: parseRetryAfter(failure.retryAfter),
    });
  }
  return new ModelFailure('request', `${answered}.`);
}

/** Undefined unless the server says that the prompt, or the room asked for the answer, is more than it takes. */
export function sizeFailure(
  settings: ModelSettings,
  { status, message, code }: Pick<HttpFailure, 'message' | 'code'> & { readonly status?: number },
): ModelFailure | undefined {
  const server = new URL(settings.baseUrl).host;
  const blamesAnswerLimit = BLAMES_ANSWER_LIMIT.test(message) && code !== 'unsupported_parameter';
  const said = quoteServer(settings, message);
  if (status === 413 || BLAMES_PROMPT.test(`${code ?? ''} ${message}`)) {
    const text = `${server} refused the prompt as too long (${said}). Lower PRECEDENT_BUNDLE_TOKENS, or give the model a larger context window.`;
    return new ModelFailure('request', text, { excess: 'long-prompt', blamesAnswerLimit });
  }
  if (!blamesAnswerLimit) return undefined;
  const text = `${server} refused the limit on the answer (${said}). Lower PRECEDENT_MAX_OUTPUT_TOKENS.`;
  return new ModelFailure('request', text, { blamesAnswerLimit });
}

export function cutPrompt(settings: ModelSettings, tokens: Tokens | undefined): ModelFailure {
  return new ModelFailure(
    'request',
    `${new URL(settings.baseUrl).host} cut the prompt short, so the model read only part of it. ` +
      'Give the model a larger context window (OLLAMA_CONTEXT_LENGTH in Ollama), and keep PRECEDENT_BUNDLE_TOKENS to a third of it.',
    { tokens, excess: 'long-prompt' },
  );
}

export function cutAnswer({ maxOutputTokens }: ModelSettings): ModelFailure {
  return new ModelFailure(
    'request',
    "The model's answer was cut off at its token limit, thinking included. " +
      `Raise PRECEDENT_MAX_OUTPUT_TOKENS from ${maxOutputTokens.toLocaleString('en-US')} if the model and its context window allow more, or lower PRECEDENT_MODEL_EFFORT.`,
    { excess: 'long-answer' },
  );
}

export function refusal(category: string | undefined): ModelFailure {
  const named = category && /^[\w, -]{1,80}$/.test(category) ? ` (category: ${category})` : '';
  return new ModelFailure('request', `The model refused to answer${named}.`, { excess: 'refused-content' });
}

export function connectionFailure(settings: ModelSettings, timedOut: boolean, tokens?: Tokens): ModelFailure {
  const server = new URL(settings.baseUrl).host;
  return new ModelFailure(
    'temporary',
    timedOut
      ? `${server} did not answer within ${settings.timeoutMs / 1000} s.`
      : `Could not reach ${server}.`,
    { tokens },
  );
}

export function brokenStream(tokens?: Tokens): ModelFailure {
  return new ModelFailure('temporary', "The model's answer broke off.", { tokens });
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

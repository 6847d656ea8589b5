import { setTimeout as sleep } from 'node:timers/promises';
import type { Cache } from '@precedent/cache';
import { hasCode, PrecedentError } from '@precedent/contracts';
import { confirmLease } from '@precedent/records';
import type { z } from 'zod';
import { isBackground, Throttled } from '../throttling.js';
import { admit, type Method, type Outgoing, type Rule } from './allowlist.js';
import type { Credentials } from './credentials.js';
import { exchange, type Bounds, type Reply } from './exchange.js';
import { expectRequests, measured } from './metrics.js';
import { Quota } from './quota.js';
import { quotaIn, type QuotaReport } from './quota-report.js';
import { throttledUntil, type RatedReply } from './rate-signals.js';
import { refusalOf } from './refusal.js';

/** What a host declares about its API. */
export interface HostApi {
  /** As people write it. It names the API in errors and metrics. */
  readonly label: string;
  readonly apiUrl: string;
  readonly allowlist: readonly Rule[];
  /** What to do about a 401 or a 403, as a sentence. */
  readonly credentialAdvice: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** For a host whose headers `quotaIn` does not read as they are. */
  readonly readQuota?: (headers: Headers) => QuotaReport;
  /** Requests are counted against it when the host's headers do not say what is left. */
  readonly hourlyLimit?: number;
}

export interface RequestLimits extends Bounds {
  /** Before each repeat of a read that failed. */
  readonly retryDelaysMs: readonly number[];
  /** The most that one call waits for rate limits, in all. */
  readonly longestWaitMs: number;
}

const DEFAULT_LIMITS: RequestLimits = {
  timeoutMs: 30_000,
  maxBytes: 32_000_000,
  retryDelaysMs: [250, 1000],
  longestWaitMs: 15_000,
};
const MOST_REDIRECTS = 3;

export interface Answer<T> {
  readonly body: T;
  readonly headers: Headers;
}

/**
 * The only way to a host's API. A target is a path below the API's address, or an address that the host gave.
 * Either must pass the allowlist before any credential is added.
 */
export class HostClient {
  private readonly quota: Quota;
  private readonly limits: RequestLimits;

  constructor(
    private readonly api: HostApi,
    private readonly credentials: Credentials,
    cache: Cache,
    limits: Partial<RequestLimits> = {},
  ) {
    this.quota = new Quota(cache, [api.label, api.apiUrl, credentials.account], api.hourlyLimit);
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    expectRequests(api.label);
  }

  async get<T>(target: string, schema: z.ZodType<T>): Promise<T> {
    return (await this.request('GET', target, undefined, schema)).body;
  }

  async send<T>(method: Method, target: string, body: unknown, schema: z.ZodType<T>): Promise<T> {
    return (await this.request(method, target, body, schema)).body;
  }

  async request<T>(method: Method, target: string, body: unknown, schema: z.ZodType<T>): Promise<Answer<T>> {
    const json = body === undefined ? undefined : JSON.stringify(body);
    const reply = await this.sendWithRetries({ method, target, json });
    const parsed = schema.safeParse(reply.body);
    if (parsed.success) return { body: parsed.data, headers: reply.headers };
    const field = parsed.error.issues[0]?.path.join('.');
    throw new PrecedentError(
      'unavailable',
      `${this.api.label} answered ${method} ${target.replace(/\?.*/, '')} in an unknown shape` +
        `${field ? ` (at ${field})` : ''}. Check that ${this.api.apiUrl} is its API.`,
    );
  }

  /** A write goes out again only after an answer which shows that the host did not act on it. */
  private async sendWithRetries(first: Outgoing): Promise<Reply> {
    const delays = isBackground() ? [] : [...this.limits.retryDelaysMs];
    const waitEndsAt = isBackground() ? 0 : Date.now() + this.limits.longestWaitMs;
    let [request, redirects, mayRenew, heldUntil] = [first, 0, true, 0];

    for (;;) {
      const { url, rule } = admit(this.api.apiUrl, this.api.allowlist, request);
      const isWrite = request.method !== 'GET' && !rule.isRepeatable;
      const retryMs = isWrite ? undefined : delays[0];
      await this.waitFor(Math.max(heldUntil, await this.quota.heldUntil()), waitEndsAt);
      const authorization = await this.credentials.authorization();
      // After a stall, another replica may have taken this pull request over and posted the same.
      if (isWrite) await confirmLease();
      const reply = await this.once(url, rule, request, authorization).catch((error: unknown) => {
        if (retryMs === undefined || !hasCode(error, 'unavailable')) throw error;
      });

      if (!reply || (reply.status >= 500 && retryMs !== undefined)) {
        await sleep(delays.shift());
        continue;
      }
      const throttled = throttledUntil(reply, Date.now());
      const location = redirectOf(reply, request.method, url);
      if (throttled !== undefined) {
        heldUntil = throttled;
        await this.quota.throttle(throttled);
      } else if (reply.status === 401 && mayRenew && this.credentials.expire) {
        mayRenew = false;
        this.credentials.expire(authorization);
      } else if (location && redirects++ < MOST_REDIRECTS) {
        request = { ...request, target: location };
      } else if (reply.status < 300) {
        return reply;
      } else {
        const call = `${this.api.label} answered ${request.method} ${url.pathname}`;
        throw refusalOf({ call, reply, authorization, credentialAdvice: this.api.credentialAdvice });
      }
    }
  }

  private async waitFor(time: number, latest: number): Promise<void> {
    if (time <= Date.now()) return;
    if (time > latest) throw new Throttled(this.api.label, new Date(time));
    await sleep(time - Date.now());
  }

  private async once(
    url: URL,
    rule: Rule,
    { method, json }: Outgoing,
    authorization: string,
  ): Promise<RatedReply> {
    const { label, readQuota = quotaIn } = this.api;
    const headers = {
      accept: 'application/json',
      'user-agent': 'precedent',
      ...this.api.headers,
      ...(json !== undefined && { 'content-type': 'application/json' }),
      authorization,
    };
    const reply = await measured(label, rule, async () => {
      const answer = await exchange(url, { method, headers, body: json }, this.limits);
      return { ...answer, quota: readQuota(answer.headers) };
    });
    await this.quota.spend(reply.quota);
    return reply;
  }
}

/** Only 307 and 308 promise that a write was not acted on. */
function redirectOf({ status, headers }: Reply, method: Method, from: URL): string | undefined {
  const location = headers.get('location');
  const isRedirect = (method === 'GET' ? [301, 302, 303, 307, 308] : [307, 308]).includes(status);
  return isRedirect && location ? URL.parse(location, from.href)?.href : undefined;
}

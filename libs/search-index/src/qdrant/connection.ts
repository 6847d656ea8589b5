import { messageOf, PrecedentError } from '@precedent/contracts';
import type { QdrantClient } from '@qdrant/js-client-rest';
import { z } from 'zod';

export interface QdrantAddress {
  /** With no credentials, so that it is safe to print. A path is a proxy's prefix. */
  readonly url: string;
  readonly apiKey?: string | undefined;
  /** For one call. Defaults to 30 seconds. */
  readonly timeoutMs?: number;
}

/** An older server would weigh terms by the words of every scope, and say nothing. */
const OLDEST = { major: 1, minor: 19 };
const MAX_REASON_LENGTH = 300;

const Version = z.object({ version: z.string().regex(/^\d+\.\d+/) });
const HttpFailure = z.object({
  status: z.int(),
  data: z
    .object({ status: z.object({ error: z.string() }) })
    .optional()
    .catch(undefined),
});
const NetworkFailure = z.object({ cause: z.object({ code: z.string().optional(), message: z.string() }) });

export class QdrantFailure extends PrecedentError {
  constructor(
    message: string,
    /** The HTTP status, if an answer came. */
    readonly status?: number,
  ) {
    super('unavailable', message);
  }
}

/** Loads the client on first use, checks what comes back, and explains every failure without the key. */
export class Connection {
  private client: QdrantClient | undefined;
  private isRecentEnough = false;

  constructor(private readonly address: QdrantAddress) {}

  async call<T>(answer: z.ZodType<T>, send: (client: QdrantClient) => Promise<unknown>): Promise<T> {
    if (!this.isRecentEnough) await this.checkVersion();
    return this.send(answer, send);
  }

  failure(what: string, status?: number): QdrantFailure {
    return new QdrantFailure(`Qdrant at ${this.address.url} ${what}`, status);
  }

  private async checkVersion(): Promise<void> {
    const { version } = await this.send(Version, (client) => client.versionInfo()).catch((error: unknown) => {
      // Without its status: a 404 here means a wrong URL, and must not pass for a missing collection.
      throw new QdrantFailure(messageOf(error));
    });
    const [major = 0, minor = 0] = version.split('.').map((part) => parseInt(part));
    if ((major - OLDEST.major || minor - OLDEST.minor) < 0) {
      throw this.failure(
        `is version ${major}.${minor}. Upgrade it to ${OLDEST.major}.${OLDEST.minor} or later.`,
      );
    }
    this.isRecentEnough = true;
  }

  private async send<T>(answer: z.ZodType<T>, send: (client: QdrantClient) => Promise<unknown>): Promise<T> {
    let reply: unknown;
    try {
      reply = await send(await this.load());
    } catch (error) {
      // Not kept as the cause, which is logged: a proxy's error page may repeat the request's headers.
      throw this.explain(error);
    }
    const parsed = answer.safeParse(reply);
    if (parsed.success) return parsed.data;
    throw this.failure('gave an answer of the wrong form. Check that QDRANT_URL names its REST port.');
  }

  private async load(): Promise<QdrantClient> {
    const { QdrantClient } = await import('@qdrant/js-client-rest');
    const { origin, pathname } = new URL(this.address.url);
    // The client's defaults would add port 6333 to a URL without one, and print warnings on the console.
    return (this.client ??= new QdrantClient({
      url: origin,
      port: null,
      prefix: pathname.replace(/\/+$/, ''),
      headers: { 'api-key': this.address.apiKey },
      timeout: this.address.timeoutMs ?? 30_000,
      checkCompatibility: false,
    }));
  }

  private explain(error: unknown): QdrantFailure {
    const http = HttpFailure.safeParse(error).data;
    if (!http) {
      const cause = NetworkFailure.safeParse(error).data?.cause;
      const reason = this.quote(cause?.code ?? cause?.message ?? messageOf(error));
      return this.failure(`did not serve the request (${reason}). Check that it is running, and QDRANT_URL.`);
    }
    if (http.status === 401 || http.status === 403) {
      const advice = this.address.apiKey
        ? 'Check that QDRANT_API_KEY may manage collections'
        : 'Set QDRANT_API_KEY';
      return this.failure(`refused access. ${advice}.`, http.status);
    }
    const reason = http.data ? `: ${this.quote(http.data.status.error)}` : '';
    return this.failure(`failed (HTTP ${http.status}${reason}). Check its log, and QDRANT_URL.`, http.status);
  }

  private quote(text: string): string {
    const { apiKey } = this.address;
    return (apiKey ? text.replaceAll(apiKey, '[key]') : text).slice(0, MAX_REASON_LENGTH);
  }
}

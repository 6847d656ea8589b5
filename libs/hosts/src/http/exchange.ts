import { PrecedentError } from '@precedent/contracts';
import { z } from 'zod';

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  /** Parsed JSON. Undefined for anything else, such as a proxy's error page. */
  readonly body: unknown;
}

export interface Bounds {
  readonly timeoutMs: number;
  readonly maxBytes: number;
}

const NetworkFailure = z.object({ cause: z.object({ code: z.string() }) });

/** One request and its whole answer. Follows no redirect, and fails with `unavailable` or `too-large`. */
export async function exchange(url: URL, init: RequestInit, bounds: Bounds): Promise<Reply> {
  const signal = AbortSignal.timeout(bounds.timeoutMs);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  try {
    const response = await fetch(url, { ...init, signal, redirect: 'manual' });
    const stream: AsyncIterable<Uint8Array> | null = response.body;
    for await (const chunk of stream ?? []) {
      bytes += chunk.length;
      if (bytes > bounds.maxBytes) break;
      chunks.push(chunk);
    }
    if (bytes <= bounds.maxBytes) {
      return { status: response.status, headers: response.headers, body: jsonOf(Buffer.concat(chunks)) };
    }
  } catch (error) {
    // Only the code is kept, since fetch quotes a header that it does not like.
    const reason = signal.aborted
      ? `within ${bounds.timeoutMs / 1000} s`
      : `(${NetworkFailure.safeParse(error).data?.cause.code ?? 'the request failed'})`;
    throw new PrecedentError(
      'unavailable',
      `${url.host} did not answer ${reason}. Check its address and the network, and try again.`,
    );
  }
  throw new PrecedentError(
    'too-large',
    `${url.host} answered ${url.pathname} with more than ${bounds.maxBytes} bytes. Check that this is the host's API.`,
  );
}

function jsonOf(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString('utf8'));
  } catch {
    return undefined;
  }
}

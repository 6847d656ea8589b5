import type { IncomingHttpHeaders } from 'node:http';
import type { Happening, HostTraits } from './fake-pull.js';

export interface Webhook {
  readonly headers: Record<string, string>;
  readonly body: string;
}

export interface ApiCall {
  readonly method: string;
  /** Below the API's root. */
  readonly path: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly body: unknown;
}

export interface ApiAnswer {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: Record<string, string>;
}

/** All that differs between the fake hosts. */
export interface Dialect extends HostTraits {
  readonly apiRoot: string;
  readonly env: Record<string, string>;
  mayFetch(user: string, password: string): boolean;
  answer(call: ApiCall): Promise<ApiAnswer> | ApiAnswer;
  webhook(happening: Happening): Webhook;
}

import { headers as newHeaders, type MsgHdrs } from '@nats-io/transport-node';
import { messageOf, PrecedentError } from '@precedent/contracts';
import type { Message } from '../transport.js';

/** Every subject starts with `precedent`, and the namespace takes its place. */
export function inNamespace(namespace: string, subject: string): string {
  return subject.replace(/^precedent(?=\.)/, namespace);
}

export function headersOf(message: Pick<Message, 'headers'>): MsgHdrs {
  const headers = newHeaders();
  for (const [name, value] of Object.entries(message.headers)) headers.set(name, value);
  return headers;
}

export function received({ headers, data }: { headers?: MsgHdrs; data: Uint8Array }): Message {
  const entries = headers?.keys().map((name): [string, string] => [name, headers.get(name)]);
  return { headers: Object.fromEntries(entries ?? []), body: data };
}

export function natsFailed(task: string, cause: unknown): PrecedentError {
  return new PrecedentError('unavailable', `NATS could not ${task} (${messageOf(cause)}). Try again.`, {
    cause,
  });
}

import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Msg, NatsConnection } from '@nats-io/transport-node';
import { PrecedentError } from '@precedent/contracts';
import { noAnswerInTime, nobodyAnswers, type Message, type Responder } from '../transport.js';
import type { NatsLink } from './link.js';
import { headersOf, inNamespace, natsFailed, received } from './wire.js';

// A responder listens on a subject of its own for as long as it works on a request, and the caller pings it.
// The server says "no responders" once that process has died, which it never does of one that is only busy.

/** Marks a reply that is no answer yet, and names the subject to ping. */
const WORKING_AT = 'precedent-working-at';
const NO_RESPONDERS = 503;
const PINGS_PER_ACK_WAIT = 10;
/** For a machine that vanished with its connection open. Counted in pings, so that our own stalls add little. */
const UNANSWERED_PINGS = 3 * PINGS_PER_ACK_WAIT;

interface Patience {
  readonly timeoutMs: number;
  readonly ackWaitMs: number;
}

export async function ask(
  { connection, namespace, inbox: ownInbox, onRefusal }: NatsLink,
  subject: string,
  message: Message,
  { timeoutMs, ackWaitMs }: Patience,
): Promise<Message> {
  const { promise: answer, resolve, reject } = Promise.withResolvers<Message>();
  const target = inNamespace(namespace, subject);
  // Responders may write to this part of the inbox, so its names must not be guessable as the client's are.
  const reply = `${ownInbox}.reply.${randomUUID()}`;
  let workingAt: string | undefined;
  let unanswered = 0;

  const inbox = connection.subscribe(reply, {
    callback: (error, heard) => {
      unanswered = 0;
      if (error) reject(error);
      else if (heard.headers?.code === NO_RESPONDERS)
        reject(workingAt ? lost(subject) : nobodyAnswers(subject));
      else if (heard.headers?.has(WORKING_AT)) workingAt = heard.headers.get(WORKING_AT);
      else resolve(received(heard));
    },
  });
  const deadline = setTimeout(() => {
    reject(noAnswerInTime(subject, timeoutMs));
  }, timeoutMs);
  const pings = setInterval(() => {
    if (connection.isClosed()) reject(natsFailed(`carry ${subject}`, 'the connection is closed'));
    else if (++unanswered > UNANSWERED_PINGS) reject(lost(subject));
    else if (workingAt) connection.publish(workingAt, undefined, { reply });
  }, ackWaitMs / PINGS_PER_ACK_WAIT);

  const hearRefusal = (refused: string): void => {
    if (refused === target) reject(notPermitted(target));
  };
  onRefusal.add(hearRefusal);

  try {
    connection.publish(target, message.body, { reply, headers: headersOf(message) });
    return await answer;
  } finally {
    clearTimeout(deadline);
    clearInterval(pings);
    onRefusal.delete(hearRefusal);
    inbox.unsubscribe();
  }
}

export async function answer(connection: NatsConnection, request: Msg, responder: Responder): Promise<void> {
  // Under the request's subject, so that only those who may ask can ping, and only this service can hear it.
  const workingAt = `${request.subject}.${randomUUID()}`;
  const sayWorking = (): void => {
    request.respond(undefined, { headers: headersOf({ headers: { [WORKING_AT]: workingAt } }) });
  };
  const pings = connection.subscribe(workingAt, { callback: sayWorking });
  try {
    sayWorking();
    // The client writes on its next turn, and the responder may not give it one for a while.
    await nextTurn();
    const reply = await responder(received(request));
    request.respond(reply.body, { headers: headersOf(reply) });
  } finally {
    pings.unsubscribe();
  }
}

function notPermitted(subject: string): PrecedentError {
  return new PrecedentError(
    'unavailable',
    `NATS does not let this user send ${subject}. Give the server the permissions of this release.`,
  );
}

function lost(subject: string): PrecedentError {
  return new PrecedentError(
    'unavailable',
    `The service that took ${subject} stopped before it answered. Try again.`,
  );
}

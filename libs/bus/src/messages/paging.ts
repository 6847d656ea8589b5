import { randomUUID } from 'node:crypto';
import { LIMITS, PrecedentError } from '@precedent/contracts';
import type { Subscription } from '../bus.js';
import { InFlight } from '../in-flight.js';
import type { Message, Transport } from '../transport.js';
import { failureReply, unlessFailure } from './codec.js';

const NEXT_PAGE_HEADER = 'precedent-next-page';
/** How long a page waits for a caller, who may have gone. */
const HOLD_MS = 20_000;

/**
 * Sends replies of any size, a message at a time. Each page names a subject, served once and by this
 * process alone, that gives the next one; so the pages come from the replica that answered.
 */
export class ReplyPager {
  private readonly held = new InFlight();

  constructor(
    private readonly transport: Transport,
    private readonly service: string,
  ) {}

  async firstPage(body: Uint8Array): Promise<Message> {
    if (body.length <= LIMITS.messageBytes) return { headers: {}, body };
    const subject = `precedent.page.${this.service}.${randomUUID()}`;
    const { promise: taken, resolve: release } = Promise.withResolvers<undefined>();
    const subscription = await this.transport.respond(this.service, subject, () => {
      release(undefined);
      return this.firstPage(body.subarray(LIMITS.messageBytes)).catch((error: unknown) =>
        failureReply(error, this.service),
      );
    });
    this.held.add(closeAfter(taken, subscription));
    return { headers: { [NEXT_PAGE_HEADER]: subject }, body: body.subarray(0, LIMITS.messageBytes) };
  }

  drained(): Promise<void> {
    return this.held.drained();
  }
}

async function closeAfter(taken: Promise<undefined>, subscription: Subscription): Promise<void> {
  const { promise: expired, resolve: expire } = Promise.withResolvers<undefined>();
  const timer = setTimeout(expire, HOLD_MS, undefined);
  await Promise.race([taken, expired]);
  clearTimeout(timer);
  await subscription.close();
}

/** Sends a request and joins the pages of its reply. The timeout applies to each page. */
export async function requestAllPages(
  transport: Transport,
  subject: string,
  message: Message,
  timeoutMs: number,
): Promise<Uint8Array> {
  let page = unlessFailure(await transport.request(subject, message, timeoutMs));
  const bodies = [page.body];
  for (let next = page.headers[NEXT_PAGE_HEADER]; next; next = page.headers[NEXT_PAGE_HEADER]) {
    try {
      page = unlessFailure(await transport.request(next, { headers: {}, body: new Uint8Array() }, timeoutMs));
    } catch (cause) {
      throw new PrecedentError('unavailable', `The reply to ${subject} broke off. Try again.`, { cause });
    }
    bodies.push(page.body);
  }
  return Buffer.concat(bodies);
}

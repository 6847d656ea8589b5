import { setTimeout as sleep } from 'node:timers/promises';
import { Server, type CustomTransportStrategy, type MessageHandler } from '@nestjs/microservices';
import { SUBJECTS, type Subject } from '@precedent/contracts';
import { log } from '@precedent/telemetry';
import { isObservable, lastValueFrom } from 'rxjs';
import type { Bus, Subscription } from '../bus.js';
import { Subscriptions } from '../subscriptions.js';
import { isNotRunning } from '../transport.js';

const WAIT_MS = 1000;

/** Runs a service's `@MessagePattern` and `@EventPattern` controllers on any bus. Events wait for `takeEvents`. */
export class BusServer extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private readonly subscriptions = new Subscriptions();
  private readonly events = new Subscriptions();
  private isFinishing = false;

  constructor(
    private readonly service: string,
    private readonly bus: Bus,
    private readonly waitsFor: readonly string[] = [],
  ) {
    super();
  }

  listen(callback: (error?: unknown) => void): void {
    this.subscribeTo(['request', 'signal'], this.subscriptions).then(callback, callback);
  }

  /** Stored events arrive at once, so whatever their handlers ask must be answering by now. */
  takeEvents(): Promise<void> {
    return this.subscribeTo(['event'], this.events);
  }

  /** Waits for the events that are being handled. Requests are still answered. */
  finishEvents(): Promise<void> {
    this.isFinishing = true;
    return this.events.close();
  }

  async close(): Promise<void> {
    await this.finishEvents();
    await this.subscriptions.close();
  }

  on(): never {
    throw new Error('The bus has no connection events.');
  }

  unwrap(): never {
    throw new Error('Inject Bus to use the bus directly.');
  }

  private async subscribeTo(kinds: readonly Subject['kind'][], into: Subscriptions): Promise<void> {
    const routes = [...this.getHandlers()].map(([name, handler]) => ({
      subject: subjectFor(name, handler),
      handler,
    }));
    for (const { subject, handler } of routes) {
      if (kinds.includes(subject.kind)) into.add(subject.kind, await this.subscribe(subject, handler));
    }
  }

  /** Holds the event while a service that it waits for is not running. A shutdown hands it back to the bus. */
  private async patiently(handle: () => Promise<unknown>): Promise<void> {
    for (;;) {
      try {
        await handle();
        return;
      } catch (error) {
        if (this.isFinishing || !this.waitsFor.some((service) => isNotRunning(service, error))) throw error;
      }
      await sleep(WAIT_MS);
    }
  }

  private subscribe(subject: Subject, handler: MessageHandler): Promise<Subscription> {
    const handle = async (input: unknown): Promise<unknown> => {
      const result: unknown = await handler(input);
      return isObservable(result) ? lastValueFrom(result, { defaultValue: undefined }) : result;
    };
    switch (subject.kind) {
      case 'request':
        return this.bus.respond(this.service, subject, handle);
      case 'event':
        return this.bus.consume(this.service, subject, (payload) => this.patiently(() => handle(payload)));
      case 'signal':
        return this.bus.listen(subject, (payload) => {
          handle(payload).catch((error: unknown) => {
            log.warn(
              { service: this.service, subject: subject.name, err: error },
              'A signal was not handled',
            );
          });
        });
    }
  }
}

function subjectFor(name: string, handler: MessageHandler): Subject {
  const subject = SUBJECTS.find((candidate) => candidate.name === name);
  if (!subject)
    throw new Error(`A controller handles ${name}, which is not a subject in @precedent/contracts.`);
  const isRequest = subject.kind === 'request';
  if (isRequest === Boolean(handler.isEventHandler)) {
    throw new Error(`Handle ${name} with ${isRequest ? '@MessagePattern' : '@EventPattern'}.`);
  }
  return subject;
}

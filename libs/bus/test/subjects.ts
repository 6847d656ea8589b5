import { event, request, signal } from '@precedent/contracts';
import { eventually } from '@precedent/testing';
import { z } from 'zod';

export const Echo = request(
  'test.echo.v1',
  z.object({ text: z.string(), times: z.int().default(1) }),
  z.object({ text: z.string() }),
);
export const Happened = event('test.happened.v1', z.object({ id: z.string() }));
export const AlsoHappened = event('test.also-happened.v1', Happened.input);
export const Asked = event('test.asked.v1', z.object({ id: z.string(), scope: z.string() }));
export const Ticked = signal('test.ticked.v1', z.object({ n: z.int() }));

export const echo = async ({ text, times }) => ({ text: text.repeat(times) });
export const failure = (code, text = '') => ({ code, message: expect.stringContaining(text) });

/** Gives the ids that a service handles, as they come. */
export async function collect(bus, service, subject = Happened) {
  const ids = [];
  await bus.consume(service, subject, async ({ id }) => void ids.push(id));
  return ids;
}

export async function publishAll(bus, ...ids) {
  for (const id of ids) await bus.publish(Happened, { id }, id);
}

/** A service that fails until its `broken` is cleared. */
export async function brokenService(bus, name) {
  const service = { broken: true, attempts: 0, handled: [] };
  await bus.consume(name, Happened, async ({ id }) => {
    service.attempts++;
    if (service.broken) throw new Error('oops');
    service.handled.push(id);
  });
  return service;
}

export const lettersOf = (bus, count) =>
  eventually(async () => {
    const letters = await bus.deadLetters();
    expect(letters).toHaveLength(count);
    return letters;
  });

import { LIMITS, PrecedentError } from '@precedent/contracts';
import { Echo, echo, failure } from './subjects.js';

/** The part of the bus contract that covers requests. `currentBus()` gives the running test's bus. */
export function requestContract(currentBus) {
  let bus;
  beforeEach(() => {
    bus = currentBus();
  });

  test('reaches the handler with its defaults, and any text comes back unchanged', async () => {
    await bus.respond('a', Echo, echo);
    const text = '\ufeff"q" \\ \r\n \0 é 🙂 \ud800';

    expect(await bus.request(Echo, { text })).toEqual({ text });
  });

  test('fails with the code and message that the handler threw', async () => {
    await bus.respond('a', Echo, () => Promise.reject(new PrecedentError('not-found', 'No ref “é”.')));

    const error = await bus.request(Echo, { text: '' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PrecedentError);
    expect(error).toMatchObject({ code: 'not-found', message: 'No ref “é”.' });
  });

  test('turns any other error into one line that names the service', async () => {
    await bus.respond('memory', Echo, () => Promise.reject(new TypeError(`oops\n${'x'.repeat(2e6)}`)));

    await expect(bus.request(Echo, { text: '' })).rejects.toMatchObject({
      code: 'internal',
      message: 'The memory service failed: oops',
    });
  });

  test('is checked against its schema, and so is the reply', async () => {
    await bus.respond('a', Echo, async () => ({ text: 7 }));

    await expect(bus.request(Echo, { text: 7 })).rejects.toMatchObject(failure('invalid-input', 'text:'));
    await expect(bus.request(Echo, { text: '' })).rejects.toMatchObject(failure('internal', 'The reply'));
  });

  test('is unavailable when nobody answers, or not in time', async () => {
    await expect(bus.request(Echo, { text: '' })).rejects.toMatchObject(failure('unavailable', 'No service'));

    const late = Promise.withResolvers();
    await bus.respond('a', Echo, () => late.promise);
    await expect(bus.request(Echo, { text: '' }, { timeoutMs: 50 })).rejects.toMatchObject(
      failure('unavailable', 'within 0.05 s'),
    );
    late.resolve({ text: '' });
  });

  test('may fill a message, and is refused one byte past that', async () => {
    await bus.respond('a', Echo, echo);
    const text = 'x'.repeat(LIMITS.messageBytes - '{"text":""}'.length);

    expect((await bus.request(Echo, { text })).text).toHaveLength(text.length);
    await expect(bus.request(Echo, { text: `${text}x` })).rejects.toMatchObject(failure('too-large'));
  });

  test('may have a reply of many messages, up to the limit', async () => {
    await bus.respond('a', Echo, echo);
    const times = LIMITS.replyBytes - '{"text":""}'.length;

    expect((await bus.request(Echo, { text: 'x', times })).text.length).toBe(times);
    await expect(bus.request(Echo, { text: 'x', times: times + 1 })).rejects.toMatchObject(
      failure('too-large', '32 MiB'),
    );
  });

  test('goes to one replica, which gives every page of the reply', async () => {
    const replies = ['€', '🙂'].map((mark) => mark.repeat(800_000));
    let calls = 0;
    for (const text of replies) await bus.respond('a', Echo, async () => (calls++, { text }));

    const answers = await Promise.all([1, 2, 3, 4].map(() => bus.request(Echo, { text: '' })));
    expect(answers.map(({ text }) => replies.includes(text))).toEqual([true, true, true, true]);
    expect(calls).toBe(4);
  });

  test('is still answered in full when its responder closes halfway', async () => {
    const [started, finish] = [Promise.withResolvers(), Promise.withResolvers()];
    const responder = await bus.respond('a', Echo, (input) => {
      started.resolve();
      return finish.promise.then(() => echo(input));
    });
    const reply = bus.request(Echo, { text: 'x', times: 3e6 });
    await started.promise;
    const closed = responder.close();
    finish.resolve();
    await closed;

    expect((await reply).text.length).toBe(3e6);
    await expect(bus.request(Echo, { text: '' })).rejects.toMatchObject(failure('unavailable'));
  });
}

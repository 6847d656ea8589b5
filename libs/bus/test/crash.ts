import { runScript } from '@precedent/testing';

/** A process that is stuck in service `a`'s handler of the event `x`. `opening` is code that gives its bus. */
export async function stuckConsumer(opening) {
  const script = runScript(`
    import * as buses from '@precedent/bus';
    import { Happened, publishAll } from ${JSON.stringify(new URL('subjects.ts', import.meta.url).href)};
    const bus = await buses.${opening};
    await publishAll(bus, 'x');
    await bus.consume('a', Happened, () => new Promise(() => console.log('handling')));
    globalThis.bus = bus;
    process.stdin.resume();`);
  await script.printed('handling');
  return script;
}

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

/** A process whose every slot is stuck, with the rest of `count` events of one scope behind them. */
export async function stuckOnBacklog(opening, count) {
  const script = runScript(`
    import * as buses from '@precedent/bus';
    import { Asked } from ${JSON.stringify(new URL('subjects.ts', import.meta.url).href)};
    const bus = await buses.${opening};
    for (let n = 0; n < ${count}; n++) await bus.publish(Asked, { id: 'e' + n, scope: 'busy' }, 'e' + n);
    let started = 0;
    await bus.consume('a', Asked, () => new Promise(() => console.log('started', ++started)));`);
  await script.printed('started 4');
  return script;
}

/** A process that answers Echo once `work`, which is code, has run. */
export async function slowResponder(url, work) {
  const script = runScript(`
    import { openNatsBus } from '@precedent/bus';
    import { Echo } from ${JSON.stringify(new URL('subjects.ts', import.meta.url).href)};
    const bus = await openNatsBus(${JSON.stringify(url)});
    await bus.respond('a', Echo, async ({ text }) => {
      console.log('handling');
      ${work};
      return { text };
    });
    console.log('ready');`);
  await script.printed('ready');
  return script;
}

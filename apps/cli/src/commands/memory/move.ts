import { MoveMemory, PATIENTLY } from '@precedent/contracts';
import type { Context } from '../../context.js';
import { countOf } from '../../left-memory.js';
import type { MemoryOptions } from './display.js';

export async function move(
  context: Context,
  options: MemoryOptions & { from: string; decline?: boolean },
): Promise<void> {
  const { terminal } = context;
  const [from, decline] = [options.from.trim(), options.decline ?? false];
  const { scope, moved, notices } = await context.withServices('memory move', async (bus) => {
    const { scope } = await context.scopeOf(bus, options);
    return { scope, ...(await bus.request(MoveMemory, { from, scope, decline }, PATIENTLY)) };
  });
  terminal.notices(notices);
  terminal.show(
    options.format,
    { from, scope, moved },
    decline
      ? `The memory of ${from} stays there, and is no longer offered to ${scope}.`
      : `Moved ${countOf(moved)} from ${from} to ${scope}.`,
  );
}

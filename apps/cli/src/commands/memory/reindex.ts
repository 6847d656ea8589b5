import { PATIENTLY, ReindexMemories } from '@precedent/contracts';
import type { Context } from '../../context.js';
import { EXIT, type ExitStatus } from '../../exit-status.js';
import type { MemoryOptions } from './display.js';

export function reindex(context: Context, options: MemoryOptions): Promise<ExitStatus> {
  const { terminal } = context;
  return context.inScope('memory reindex', options, async ({ bus, scope }) => {
    let step = await bus.request(ReindexMemories, { scope, restart: true }, PATIENTLY);
    // A step that gains nothing means that the embedding model cannot be had.
    for (let before = Infinity; step.left > 0 && step.left < before;) {
      before = step.left;
      terminal.progress(`Embedded ${step.total - step.left} of ${step.total}`);
      step = await bus.request(ReindexMemories, { scope, restart: false });
    }
    const { total, left, notices } = step;
    terminal.notices(notices);
    terminal.show(
      options.format,
      { scope, total, left },
      `${scope}: ${total - left} of ${total} memories indexed afresh.`,
    );
    return left === 0 ? EXIT.complete : EXIT.partial;
  });
}

import type { Bus } from '@precedent/bus';
import { pathMatcher } from '@precedent/config';
import { hasCode, ListImportedNames, messageOf } from '@precedent/contracts';
import type { Codebase } from '@precedent/source';
import pLimit from 'p-limit';
import type { OpenedChange } from './review-context.js';

const REQUESTS_AT_ONCE = 6;

/** The files that a change imports. One that cannot be had is neither shown to the model nor in a key of the cache. */
export function codebaseOf(bus: Bus, { request, change, reader, notes }: OpenedChange): Codebase {
  const isIgnored = pathMatcher(change.config.ignore);
  const inTurn = pLimit(REQUESTS_AT_ONCE);
  let isDown = false;
  const attempt = <T>(ask: () => Promise<T>): Promise<T | undefined> =>
    inTurn(async () => {
      try {
        return isDown ? undefined : await ask();
      } catch (error) {
        if (hasCode(error, 'not-found', 'invalid-input', 'too-large')) return undefined;
        isDown = true;
        notes.notice(`The model was not shown all the code that this change imports: ${messageOf(error)}`);
        return undefined;
      }
    });
  return {
    async importedBy(path) {
      const asked = { scope: request.scope, change: request.change, path };
      const reply = await attempt(() => bus.request(ListImportedNames, asked));
      return reply?.names.filter((name) => !isIgnored(name.path)) ?? [];
    },
    linesOf: (path) => attempt(() => reader.file(path)),
  };
}

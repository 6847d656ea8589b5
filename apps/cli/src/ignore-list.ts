import { PATIENTLY, ReadIgnoreList } from '@precedent/contracts';
import type { Place } from './context.js';

/** The `ignore` list of the repository that a command was given, which a server may have no way to read. */
export async function ignoreListOf({ bus, scope, code }: Place): Promise<string[] | undefined> {
  if (!code || !('dir' in code)) return undefined;
  return (await bus.request(ReadIgnoreList, { scope, dir: code.dir }, PATIENTLY)).ignore;
}

import type { Bus } from '@precedent/bus';
import {
  DescribeChange,
  PATIENTLY,
  PreparedPatch,
  ReadChangedFiles,
  type ChangedFile,
  type ChangeRef,
} from '@precedent/contracts';

const BATCH = 200;
const MEMORY_UNREAD = 'The memory that is committed in .precedent/memory.jsonl was not sent to the server.';

/** A local change as a server can review it: redacted, with its files whole and its base's config. */
export async function prepareChange(gateway: Bus, change: ChangeRef): Promise<PreparedPatch> {
  const outline = await gateway.request(DescribeChange, { change }, PATIENTLY);
  const files: ChangedFile[] = [];
  while (files.length < outline.files.length) {
    const paths = outline.files.slice(files.length, files.length + BATCH).map(({ path }) => path);
    files.push(...(await gateway.request(ReadChangedFiles, { change, paths, blame: true }, PATIENTLY)).files);
  }
  const notices = [...outline.notices, ...(outline.committedMemory?.version ? [MEMORY_UNREAD] : [])];
  return PreparedPatch.parse({ ...outline, files, checkout: { config: outline.config, notices } });
}

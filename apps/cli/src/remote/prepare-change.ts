import type { ReviewSource } from '@precedent/api';
import type { Bus } from '@precedent/bus';
import {
  BuildOverlay,
  DescribeChange,
  hasCode,
  inBatches,
  NO_RULE_FILES,
  PATIENTLY,
  PreparedPatch,
  ReadChangedFiles,
  ReadRuleFiles,
  TraceAncestry,
  type ChangedFile,
  type ChangeRef,
  type Overlay,
  type Scope,
} from '@precedent/contracts';
import type { ApiClient } from './client.js';

const BATCH = 200;

/** A local change as a server can review it: redacted, under its own config, and with no text of an ignored file. */
export async function prepareChange(
  gateway: Bus,
  api: ApiClient,
  { scope, change }: { scope: Scope; change: ChangeRef },
): Promise<ReviewSource> {
  const outline = await gateway.request(DescribeChange, { change }, PATIENTLY);
  const files: ChangedFile[] = [];
  while (files.length < outline.files.length) {
    const paths = outline.files.slice(files.length, files.length + BATCH).map(({ path }) => path);
    files.push(...(await gateway.request(ReadChangedFiles, { change, paths, blame: true }, PATIENTLY)).files);
  }
  const { overlay, problem } = files.length === 0 ? {} : await layOver(gateway, api, scope, change, files);
  const notices = [
    ...outline.notices,
    ...(problem === undefined ? [] : [`The server could not get the base commit. ${problem}`]),
  ];
  const [paths] = inBatches(files.filter(({ excluded }) => !excluded).map(({ path }) => path));
  const ruleFiles = paths
    ? await gateway.request(ReadRuleFiles, { scope, change, paths }, PATIENTLY)
    : NO_RULE_FILES;
  const memoryVersion = outline.committedMemory?.version;
  const checkout = { config: outline.config, notices, ruleFiles: { ...ruleFiles, memoryVersion } };
  const patch = PreparedPatch.parse({ ...outline, files, checkout });
  return { kind: 'prepared', scope, patch, overlay };
}

/** Asks first which commit the server can get, so that no more is sent than it needs. */
async function layOver(
  gateway: Bus,
  api: ApiClient,
  scope: Scope,
  change: ChangeRef,
  files: readonly ChangedFile[],
): Promise<{ overlay?: Overlay; problem?: string }> {
  const ancestry = await gateway.request(TraceAncestry, { change }, PATIENTLY);
  if (ancestry.commits.length === 0) return {};
  const skipped = files.filter(({ lines }) => !lines).map(({ path }) => path);
  try {
    const { base, problem } = await api.call('POST /repository/base', { scope, ...ancestry });
    if (!base) return { problem };
    return { overlay: await gateway.request(BuildOverlay, { ...base, change, skipped }, PATIENTLY) };
  } catch (error) {
    if (hasCode(error, 'too-large'))
      return { problem: 'It differs too much from what the host has. Push the branch that it is on.' };
    // Either the scope is not the caller's, which the review's own request will say, or the route is not there.
    if (hasCode(error, 'not-found')) return { problem: 'It is older than this command: update it.' };
    throw error;
  }
}

import { inBatches, RunChecks, type Detection } from '@precedent/contracts';
import { languageOf } from '@precedent/source';
import type { GraphQuery, Detected } from './graph-query.js';

/** Past the graph service's own limit, which says more. */
const TIMEOUT = { timeoutMs: 60_000 };

export async function runChecks(query: GraphQuery): Promise<Detected> {
  const { bus, request, files, notes } = query;
  const { scope, change } = request;
  const detections: Detection[] = [];
  let incomplete = false;
  const committed = await query.committed;
  for (const paths of inBatches(files.map(({ path }) => path).filter((path) => languageOf(path)))) {
    const found = await bus.request(RunChecks, { scope, change, paths, committed }, TIMEOUT);
    detections.push(...found.detections);
    for (const notice of found.notices) notes.notice(notice);
    incomplete ||= found.notices.length > 0;
  }
  return { detections, incomplete };
}

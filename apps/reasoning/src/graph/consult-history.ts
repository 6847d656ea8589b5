import { ConsultHistory } from '@precedent/contracts';
import type { GraphQuery, Detected } from './graph-query.js';

export async function consultHistory({ bus, request, change, files, notes }: GraphQuery): Promise<Detected> {
  if (files.length === 0) return { detections: [] };
  const { notices, ...detected } = await bus.request(ConsultHistory, {
    scope: request.scope,
    change: request.change,
    paths: files.map(({ path }) => path),
    touched: change.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path])),
  });
  for (const notice of notices) notes.notice(notice);
  return detected;
}

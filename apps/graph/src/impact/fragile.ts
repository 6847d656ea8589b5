import type { Bus } from '@precedent/bus';
import { AssessFragility, inBatches, messageOf, type Impact, type InputOf } from '@precedent/contracts';

/** Reasons for fragility, by path. */
export type Fragile = ReadonlyMap<string, readonly string[]>;

/** When history does not answer, no file is fragile and `notices` says why. */
export async function askFragility(
  bus: Bus,
  request: InputOf<typeof AssessFragility>,
  notices: string[],
): Promise<Fragile> {
  const fragile = new Map<string, string[]>();
  try {
    for (const paths of inBatches(request.paths)) {
      const reply = await bus.request(AssessFragility, { ...request, paths });
      for (const { path, reasons } of reply.fragile) fragile.set(path, reasons);
    }
    return fragile;
  } catch (error) {
    notices.push(`No file is marked red, since history was not read: ${messageOf(error)}`);
    return new Map();
  }
}

export function withReasons(impact: Impact, fragile: Fragile): Impact {
  const nodes = impact.nodes.map((node) =>
    node.risk === 'red' ? { ...node, reasons: [...node.reasons, ...(fragile.get(node.path) ?? [])] } : node,
  );
  return { ...impact, nodes };
}
